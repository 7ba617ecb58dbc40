"""The public data sets that the docs use: their files, origins and credit.

Each set has *pins*, which are its source files at fixed commits (pins.toml), and a builder that turns them
into the set's own files. Alignments, vectors and the News Crawl text are not downloaded, but are copied from
a local data folder that has them.
"""

from __future__ import annotations

import io
import tomllib
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import resources
from itertools import product
from typing import TypeAlias

from mtfeat.config.weights import STARTING_WEIGHTS
from mtfeat.data import recipes
from mtfeat.data.downloads import Downloader, Pin

# A builder yields the contents of a set's files, in their order.
Builder: TypeAlias = Callable[[Downloader, tuple[Pin, ...]], Iterable[bytes]]

_TAGGER = "averaged_perceptron_tagger_eng"
_TAGGER_FILES = [f"{_TAGGER}/{_TAGGER}.{part}.json" for part in ("classes", "tagdict", "weights")]
_WMT11_SYSTEMS = ("online-A", "online-B", "rbmt-1", "udein", "udein-contrastive", "uow", "upm", "uppsala")
_MULTEVAL_RUNS = 3  # tuning runs of each system
_LANGUAGES = ("en", "es")
_EXTRA_YEARS = (2008, 2009)  # two more test sets, which only scripts/reproduce_bleu.py reads
_MAIN_YEARS = (2010, 2011)  # the dev and test sets of the docs


@dataclass(frozen=True)
class Dataset:
    name: str
    description: str
    credit: str
    pins: tuple[Pin, ...]
    build: Builder
    files: tuple[str, ...]
    extras: tuple[str, ...] = ()  # not downloaded, but copied with the rest if a local folder has them
    optional: tuple[str, ...] = ()  # those of `files` that the set can do without

    @property
    def required(self) -> list[str]:
        return [name for name in self.files if name not in self.optional]


def _news_test_names(years: tuple[int, ...], suffix: str = "") -> tuple[str, ...]:
    """Name each year's and language's raw text, and then its prepared text."""
    return tuple(
        f"en-es/newstest{year}{form}.{language}{suffix}"
        for year, language, form in product(years, _LANGUAGES, (".raw", ""))
    )


def _parallel_text(downloader: Downloader, pins: tuple[Pin, ...]) -> Iterator[bytes]:
    """Yield each news test set raw and prepared, then both sides of the training text, then the weights."""
    articles = downloader.folder(pins[0])
    raw_texts = [downloader.file(pin) for pin in pins[1:]]
    held_out = []
    for raw, (year, language) in zip(raw_texts, product(_EXTRA_YEARS + _MAIN_YEARS, _LANGUAGES), strict=True):
        prepared = recipes.news_test(raw, language)
        if year in _MAIN_YEARS:
            held_out.append(prepared)
        yield raw
        yield prepared
    yield from recipes.news_commentary(articles, held_out)
    yield recipes.text_of([f"{name} {weight}" for name, weight in STARTING_WEIGHTS.items()])


def _wikipedia(downloader: Downloader, pins: tuple[Pin, ...]) -> Iterator[bytes]:
    dumps = downloader.folder(pins[0])
    # WikiExtractor's subfolders, in one group for each of the set's three files.
    for subfolders in (("AA/",), ("AB/",), ("AC/", "AD/")):
        texts = []
        for name in sorted(name for name in dumps if name.startswith(subfolders)):
            sentences = list(recipes.wikipedia_sentences(dumps.pop(name)))
            texts.append(recipes.text_of(sentences))
        yield b"".join(texts)


def _ppdb(downloader: Downloader, pins: tuple[Pin, ...]) -> Iterator[bytes]:
    splits = {pin.path.rpartition(".")[2]: downloader.file(pin) for pin in pins}
    yield recipes.ppdb_pairs(splits)


def _evaluation(downloader: Downloader, pins: tuple[Pin, ...]) -> Iterator[bytes]:
    """Yield the files as they are, and then Reddy et al.'s compounds with Garcia et al.'s sentences."""
    reddy, *others, sentences, token_ratings = map(downloader.file, pins)
    yield reddy
    yield from others
    yield recipes.reddy_with_sentences(reddy, sentences, token_ratings)


def _outputs(downloader: Downloader, pins: tuple[Pin, ...]) -> Iterator[bytes]:
    texts = [downloader.file(pin) for pin in pins]
    baseline = texts[:_MULTEVAL_RUNS]
    system = texts[_MULTEVAL_RUNS : 2 * _MULTEVAL_RUNS]
    reference, *submissions = texts[2 * _MULTEVAL_RUNS :]
    yield from baseline
    yield from system
    yield from baseline  # MultEval's sys2 is a copy of its baseline
    yield reference
    yield from map(recipes.sgml_segments, submissions)
    yield recipes.sgml_documents(submissions[0])


def _nltk(downloader: Downloader, pins: tuple[Pin, ...]) -> Iterator[bytes]:
    tagger, *corpora = map(downloader.file, pins)
    yield from map(zipfile.ZipFile(io.BytesIO(tagger)).read, _TAGGER_FILES)
    yield from corpora


def _pins(*names: str) -> tuple[Pin, ...]:
    origins = tomllib.loads(resources.files("mtfeat.data").joinpath("pins.toml").read_text("utf-8"))
    pins = []
    for name in names:
        origin = origins[name]
        for path, checksum in origin["files"].items():
            pins.append(Pin(origin["repository"], origin["commit"], path, checksum))
    return tuple(pins)


DATASETS = (
    Dataset(
        "en-es",
        "News Commentary v11 English-Spanish, with newstest2008 to newstest2011",
        "WMT; Project Syndicate",
        _pins("news-commentary", "news-tests"),
        _parallel_text,
        (
            *_news_test_names(_EXTRA_YEARS, ".gz"),
            *_news_test_names(_MAIN_YEARS),
            "en-es/train.en.xz",
            "en-es/train.es.xz",
            "en-es/weights.init",
        ),
        extras=("en-es/train.align.bz2",),
        optional=_news_test_names(_EXTRA_YEARS, ".gz"),
    ),
    Dataset(
        "english",
        "English Wikipedia, a sentence a line, for vectors and language models",
        "Wikipedia's authors, CC BY-SA",
        _pins("wikipedia"),
        _wikipedia,
        tuple(f"english/wikipedia.{part}.txt.bz2" for part in (1, 2, 3)),
        extras=("english/news-crawl.txt.bz2", "vectors/words.vec.bz2", "vectors/contexts.vec.bz2"),
        optional=("english/wikipedia.3.txt.bz2",),
    ),
    Dataset(
        "ppdb",
        "25,300 tagged two-word-to-one-word paraphrases",
        "Ganitkevitch et al. 2013, selected by Yu and Dredze 2015",
        _pins("ppdb"),
        _ppdb,
        ("ppdb/pairs.tsv",),
    ),
    Dataset(
        "eval",
        "Ratings of phrase similarity and compositionality, idioms, and compound paraphrases",
        "Mitchell and Lapata 2010; Reddy et al. 2011; Garcia et al. 2021; "
        "Tayyar Madabushi et al. 2021, GPL-3.0; Hendrickx et al. 2013",
        _pins("panic", "mitchell-lapata", "idioms", "nctti"),
        _evaluation,
        (
            "eval/reddy2011/reddy2011.tsv",
            "eval/semeval2013/train_gold.txt",
            "eval/semeval2013/test_gold.txt",
            "eval/mitchell-lapata2010/ratings.txt",
            "eval/idioms/LICENSE",
            "eval/idioms/dev.csv",
            "eval/idioms/train_zero_shot.csv",
            "eval/reddy2011/reddy2011-with-sentences.tsv",
        ),
    ),
    Dataset(
        "outputs",
        "Translations by real systems, to compare",
        "Clark et al. 2011, MPL-2.0; the WMT11 participants",
        _pins("multeval", "wmt11"),
        _outputs,
        (
            *(
                f"outputs/multeval/hyps.lc.tok.en.{system}.opt{run}.gz"
                for system in ("baseline", "sys1", "sys2")
                for run in range(_MULTEVAL_RUNS)
            ),
            "outputs/multeval/refs.test2010.lc.tok.en.0.gz",
            *(f"outputs/wmt11/{system}.es.gz" for system in _WMT11_SYSTEMS),
            "en-es/newstest2011.docs.tsv",
        ),
        optional=("en-es/newstest2011.docs.tsv",),
    ),
    Dataset(
        "nltk",
        "NLTK's English tagger, WordNet 3.0 and its information content",
        "NLTK; Princeton WordNet; Pedersen's WordNet-InfoContent",
        _pins("tagger", "wordnet"),
        _nltk,
        (
            *(f"nltk_data/taggers/{name}" for name in _TAGGER_FILES),
            "nltk_data/corpora/wordnet.zip",
            "nltk_data/corpora/wordnet_ic.zip",
        ),
    ),
)
