"""A decoder's config, weights and input, with cdec and Moses behind one interface."""
