"""Metrics, significance tests, tables and the report."""
