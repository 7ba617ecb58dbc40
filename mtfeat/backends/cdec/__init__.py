"""The real cdec as a back end."""
