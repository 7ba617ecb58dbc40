"""Weight tuning on k-best lists."""
