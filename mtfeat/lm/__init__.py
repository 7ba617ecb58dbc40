"""N-gram language models: estimating them, loading them, and a truecaser that is built on one.

A *mapped* model is in mtfeat's own binary format, which the built-in decoder maps into memory as it is.
"""
