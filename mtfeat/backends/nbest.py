"""Names of mtfeat.nbest, for the modules that import them from here."""

from mtfeat.nbest.lines import parse_kbest
from mtfeat.nbest.nbest_list import untranslated, with_derivations

__all__ = ["parse_kbest", "untranslated", "with_derivations"]
