"""Experiments: a grid of systems, feature sets by tuning runs, whose steps are cached on disk."""
