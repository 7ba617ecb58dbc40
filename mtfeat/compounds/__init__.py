"""Paraphrasing noun compounds (Versley 2013): "wine bar" is a "bar that serves wine".

model = train_paraphraser("train_gold.txt", "model", ["english.txt"])  # or load_paraphraser("model")
for paraphrase in model.paraphrase("wine bar"):
    print(paraphrase.text, paraphrase.score)

The training compounds most like the target (`neighbours`) lend their templates and fillers (`patterns`),
which are combined into a shortlist (`candidates`). A maximum-entropy ranker (`ranker`, `features`) scores
it. A `generator` may add paraphrases (`gap_filling`). The best `readings` are shown, each with an article and
number that suit it (`modifier_forms`), and `long_lists` go on as the task's measure likes (`list_selection`).
"""

from mtfeat.compounds.explanation import Explanation
from mtfeat.compounds.files import Compound, read_paraphrases
from mtfeat.compounds.generator import Generator, load_generator
from mtfeat.compounds.idioms import find_idioms
from mtfeat.compounds.model import Paraphrase, Paraphraser, load_paraphraser
from mtfeat.compounds.prepositional import prepositional_paraphrases
from mtfeat.compounds.semeval_scorer import Scores, score, score_files
from mtfeat.compounds.training import cross_validate, train_paraphraser

__all__ = [
    "Compound",
    "Explanation",
    "Generator",
    "Paraphrase",
    "Paraphraser",
    "Scores",
    "cross_validate",
    "find_idioms",
    "load_generator",
    "load_paraphraser",
    "prepositional_paraphrases",
    "read_paraphrases",
    "score",
    "score_files",
    "train_paraphraser",
]
