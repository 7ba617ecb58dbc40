"""Metrics: counts for each sentence, and a score from their sum. Tuning, screening and testing share them."""
