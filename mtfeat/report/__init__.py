"""Showing a comparison: tables, plots, and the report, which is one HTML file that needs nothing else."""

from mtfeat.report.html_page import render_report, write_report

__all__ = ["render_report", "write_report"]
