"""Rules and rule tables, in cdec and Moses syntax."""
