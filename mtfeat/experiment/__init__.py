"""Feature sets by tuning runs, as cached steps."""
