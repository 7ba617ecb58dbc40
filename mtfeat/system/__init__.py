"""A translation system: its rule source, features, config and weights."""
