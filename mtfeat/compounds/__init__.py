"""Paraphrasing noun compounds (Versley 2013): "wine bar" is a "bar that serves wine".

model = train_paraphraser("train_gold.txt", "model", ["english.txt"])  # or load_paraphraser("model")
for paraphrase in model.paraphrase("wine bar", top=5):
    print(paraphrase.text, paraphrase.score)

The training compounds most like the target (`neighbours`) lend their templates and fillers (`patterns`),
which are combined into a shortlist (`candidates`). A maximum-entropy ranker (`ranker`, `features`) scores
it, and a list is chosen from it (`list_selection`).
"""

from mtfeat.compounds.explanation import Explanation
from mtfeat.compounds.files import Compound, read_paraphrases
from mtfeat.compounds.idioms import find_idioms
from mtfeat.compounds.model import Paraphrase, Paraphraser, load_paraphraser
from mtfeat.compounds.prepositional import prepositional_paraphrases
from mtfeat.compounds.semeval_scorer import Scores, score, score_files
from mtfeat.compounds.training import cross_validate, train_paraphraser

__all__ = [
    "Compound",
    "Explanation",
    "Paraphrase",
    "Paraphraser",
    "Scores",
    "cross_validate",
    "find_idioms",
    "load_paraphraser",
    "prepositional_paraphrases",
    "read_paraphrases",
    "score",
    "score_files",
    "train_paraphraser",
]
