"""Paraphrasing noun compounds."""
