"""Compositionality models: word vectors, composition functions, scorers and their evaluation."""
