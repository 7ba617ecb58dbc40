"""Tokenising, escapes, subwords and tags: each transform beside its inverse."""
