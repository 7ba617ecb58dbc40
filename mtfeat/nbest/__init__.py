"""The n-best list, and the readers of the lists that decoders and toolkits write."""
