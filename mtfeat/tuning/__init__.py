"""All that is fitted to n-best lists: tuning, screening features, and reranking."""
