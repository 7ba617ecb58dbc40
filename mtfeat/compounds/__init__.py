"""Paraphrasing noun compounds (Versley 2013): "wine bar" is a "bar that serves wine".

model = train_paraphraser("train_gold.txt", "model", ["english.txt"])  # or load_paraphraser("model")
for paraphrase in model.paraphrase("wine bar"):
    print(paraphrase.text, paraphrase.score)

1. `neighbours` finds the training compounds that are most like the one to paraphrase.
2. Their paraphrases, with the nouns taken out, are `patterns` such as "Y that serves X". `candidates`
   recombines those into a shortlist.
3. A maximum-entropy `ranker` scores the shortlist by its `features`. T5 may add paraphrases (`gap_filling`).
4. `readings` picks the few that say different things, and `modifier_forms` their article and number.
5. A longer list goes on with those that SemEval's measure should reward (`long_lists`, `list_selection`).

The "published" method follows the paper, and the default extends it. Both differ from the paper in two ways:
paraphrases that differ only in determiners are merged, and those outside the grammar of `patterns` dropped.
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
