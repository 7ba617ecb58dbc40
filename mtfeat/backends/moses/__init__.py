"""The real Moses as a back end, phrase-based or chart."""
