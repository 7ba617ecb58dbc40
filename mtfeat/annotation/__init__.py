"""The feature interface, and computing features for rules and hypotheses."""
