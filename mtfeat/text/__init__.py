"""Preparing and restoring text (tokens, case, subwords and tags), and reading tables and test sets."""
