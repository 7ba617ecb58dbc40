"""Significance tests, tables and the HTML report. Start from `compare.compare`."""
