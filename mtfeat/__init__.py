"""Does this rule feature improve my machine-translation system?"""

__version__ = "0.1.0"
