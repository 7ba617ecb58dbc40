"""Significance tests, verdicts and rankings. Start from `compare.compare`."""
