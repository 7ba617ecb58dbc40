"""What the report shows of an experiment beyond its scores."""
