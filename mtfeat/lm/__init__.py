"""N-gram language models: training and loading."""
