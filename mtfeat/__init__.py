"""Does this rule feature improve my machine-translation system?

The public API is `mtfeat.api`, `mtfeat.features` and `mtfeat.compounds`. Other modules may change.
"""

__version__ = "0.2.0"
