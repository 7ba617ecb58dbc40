"""Lists of idioms: the phrases that are least compositional, or least often translated word for word."""
