"""Features and rules to columns; columns and rules to annotated text."""
