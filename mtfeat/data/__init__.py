"""The public data sets that the docs use."""
