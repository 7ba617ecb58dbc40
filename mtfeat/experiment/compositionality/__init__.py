"""What an experiment needs only for the compositionality features: their models, and a report panel."""
