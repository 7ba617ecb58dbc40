"""The only code that knows how earlier releases stored run folders, exported systems and rerankers."""
