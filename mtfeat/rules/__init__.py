"""Rules and rule tables in cdec's and Moses's syntax, and the stores and columns that hold them parsed."""
