"""A tuned system as one folder, and translating with it."""
