"""Trying features on k-best lists, and reranking such lists."""
