"""Decoders behind one interface: the built-in one, cdec and Moses."""
