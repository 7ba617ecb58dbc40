"""Everything that can be found wrong with an experiment before its first long step."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from mtfeat.annotation.values import is_span_specific
from mtfeat.backends import decoder_class
from mtfeat.config.cdec_ini import CdecConfig
from mtfeat.config.segments import read_segments, refuse_references
from mtfeat.corpus.align import find_aligner
from mtfeat.corpus.alignment_text import count_link_lines
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.columns import NamedFeature
from mtfeat.experiment.config import Experiment, LanguageModelSection, SentencesSection
from mtfeat.experiment.document import Document
from mtfeat.experiment.steps import find_nested
from mtfeat.experiment.system import TestedSystem
from mtfeat.experiment.texts import PlanContext
from mtfeat.lm.loading import ARPA_MARK, KENLM_MARK
from mtfeat.rules.table import read_table
from mtfeat.significance.inputs import read_documents
from mtfeat.text.tagging import TAGGER, require_nltk_data
from mtfeat.text.wmt_sets import count_sentences, read_sentence_file
from mtfeat.textio import count_lines, open_bytes, read_blocks, require_equal_lengths, require_file
from mtfeat.tuning.tuners import find_tuner_program

logger = logging.getLogger(__name__)

_SAMPLED_GRAMMARS = 20  # all of them would take minutes to read


def _changed(section: object, *allowed: str) -> list[str]:
    """The keys of a section, but for those allowed, that are not at their defaults."""
    default = type(section)()
    return [
        key for key, value in vars(section).items() if value != getattr(default, key) and key not in allowed
    ]


def _conflicts(experiment: Experiment) -> Iterator[tuple[str, ...]]:
    """(message, keys...) for settings that would have no effect, or cannot be met."""
    supplied: list[tuple[tuple[str, ...], object, tuple[str, ...]]] = [
        (("lm",), experiment.lm, ("file",)),
        *((("sets", name, "lm"), each.lm, ("file",)) for name, each in experiment.sets.items()),
        (("vectors",), experiment.vectors, ("words", "contexts")),
        (("pairs",), experiment.pairs, ("file",)),
        (("subwords",), experiment.subwords, ("model",)),
        (("model",), experiment.model, ("folder",)),
        *((("models", name), model, ("folder",)) for name, model in experiment.models.items()),
    ]
    for keys, section, files in supplied:
        if getattr(section, files[0], None) is not None:
            for key in _changed(section, *files):
                yield f"{key} has no effect, since {files[0]} is given. Remove one of the two.", *keys, key
    if experiment.vectors.contexts and not experiment.vectors.words:
        yield "context vectors need their word vectors. Add words.", "vectors", "contexts"
    if experiment.decoder.config and experiment.lm != LanguageModelSection():
        yield "[lm] has no effect, since the decoder's config names the model. Remove one of the two.", "lm"
    if experiment.phrase_table:
        for key in _changed(experiment.extract):
            yield f"{key} is for grammars, not for [phrase_table]. Remove one of the two.", "extract", key
        if experiment.decoder.config or not experiment.train:
            yield "this makes a system from [train] text. Give that, and no [decoder] config.", "phrase_table"
        if experiment.decoder.name == "cdec":
            yield 'cdec decodes no phrase table. Remove the name, or set it to "moses".', "decoder", "name"
    if experiment.subwords and experiment.train and experiment.train.alignment:
        yield (
            "these links join words, not pieces. Remove them, and the pieces are aligned.",
            "train",
            "alignment",
        )
    if experiment.decoder.name == "cdec" and experiment.decoder.rule_limit:
        yield "cdec has no rule limit. Remove it, or choose another decoder.", "decoder", "rule_limit"
    if experiment.cluster and bool(experiment.cluster.scheduler) == bool(experiment.cluster.queue):
        yield "give either scheduler (an address) or queue (slurm or sge).", "cluster"
    for number, (name, each) in enumerate(experiment.sets.items()):
        if each.against is None:
            continue
        if each.against not in experiment.sets:
            yield unknown_name("set", each.against, experiment.sets), "sets", name, "against"
        if each.against == name:
            yield f"{name} is tested against itself. Name another set.", "sets", name, "against"
        if number == 0:
            message = f"{name} is the first set, and so the baseline. Put {each.against} before it."
            yield message, "sets", name, "against"


def check_settings(document: Document, experiment: Experiment) -> None:
    for message, *keys in _conflicts(experiment):
        raise document.error(message, *keys)


def _check_in_step(files: SentencesSection, sentences: int) -> None:
    source = read_sentence_file(files.source, "source")
    references = [read_sentence_file(path, "reference") for path in files.references]
    counts = [(files.source, sentences), *((each.path, len(each.lines)) for each in references)]
    require_equal_lengths(counts + [(path, count_lines(path)) for path in filter(None, [files.tags])])
    first = source if source.ids else references[0]
    for reference in references:
        if reference.in_order_of(first).ids != reference.ids:
            message = f"has its documents in another order than {first.path}. Put both in one order."
            raise InputError(message, reference.path)
    if files.docs is not None:
        read_documents(files.docs, first)


def check_files(document: Document, experiment: Experiment) -> None:
    for path, keys in find_nested(Path, experiment):
        if not path.exists():
            message = f"{path} does not exist. Paths start from the folder of the experiment file."
            raise document.error(message, *keys)
        if keys[-1] != "folder":
            require_file(path)
    for files in experiment.sentence_sets.values():
        segments = read_segments(files.source)
        refuse_references(segments, files.source, "Give the source side alone, and the references apart.")
        if not any(segment.text for segment in segments):
            raise InputError("has no sentences. Give the source text, a sentence a line.", files.source)
        _check_in_step(files, len(segments))


def check_training_text(context: PlanContext) -> None:
    """It takes seconds to read, so not if a finished step has read it already."""
    was_read = any("bitext" in step.inputs and step.done for step in context.cache.steps.values())
    if (train := context.experiment.train) and not was_read:
        counts = [(path, count_sentences(path)) for path in (train.source, train.target)]
        if train.alignment is not None:
            counts.append((train.alignment, count_link_lines(train.alignment, counts[0][1])))
        require_equal_lengths(counts)


def _check_language_model(path: Path) -> None:
    with open_bytes(path) as stream:
        head = stream.read(1 << 16)
    if ARPA_MARK not in head.replace(b"\0", b"") and not head.startswith(KENLM_MARK):
        raise InputError("this is no language model. Give an ARPA file or a KenLM binary.", path)


def _check_column_names(context: PlanContext, columns: Mapping[str, NamedFeature]) -> None:
    """A name stands for one feature in the weights and the report."""
    writers: dict[str, str] = {}
    for column in columns.values():
        for name in column.names:
            if (first := writers.setdefault(name, column.name)) != column.name:
                message = f"{first} and {column.name} both write {name}. Rename it in one of the two."
                raise context.document.error(message, "sets")
    for files in context.experiment.sentence_sets.values():
        grammars = (path for segment in read_segments(files.source) for path in segment.grammars)
        for path in islice(grammars, 1):
            next(read_table(path, taken=list(writers)), None)


def _check_dropped(context: PlanContext, system: TestedSystem, columns: Mapping[str, NamedFeature]) -> None:
    for set_name, each in context.experiment.sets.items():
        for name in each.drop:
            if name in columns:
                message = f"a set has only the features that it lists. Leave {name} out, and do not drop it."
            elif name not in system.weights:
                message = unknown_name("feature of the starting weights,", name, system.weights)
            elif not any(weight for other, weight in system.weights.items() if other not in each.drop):
                message = "no feature with a starting weight is left. Drop fewer."
            else:
                continue
            raise context.document.error(message, "sets", set_name, "drop")


def _check_needs(context: PlanContext, system: TestedSystem, columns: Mapping[str, NamedFeature]) -> None:
    """What a feature asks of the decoder and of NLTK."""
    if system.decoder_name != "builtin" and any(is_span_specific(each.kind) for each in columns.values()):
        system.config.with_rules(None).require_takes_marks()
    features = (each.feature if each.is_ready else each.kind for each in columns.values())
    untagged = any(files.tags is None for files in context.experiment.sentence_sets.values())
    if untagged and any(each.needs_tagger for each in features):
        require_nltk_data(TAGGER)


def _warn_of_released_runs(context: PlanContext, system: TestedSystem) -> None:
    """The first release's decoder differed from cdec on rules that no extractor of ours writes."""
    config, cache = system.config, context.cache
    if system.decoder_name != "builtin" or not isinstance(config, CdecConfig):
        return
    if all("revision" in manifest for manifest in cache.tuned_with(system.key)):
        return
    names = "|".join(re.escape(name) for name in ["WordPenalty", *(m.name for m in config.language_models)])
    changed = re.compile(rf"\[{re.escape(config.get('goal') or 'S')}[],]|(?:{names})=".encode())
    grammars = [path for each in read_segments(context.experiment.dev.source) for path in each.grammars]
    for path in [*config.grammars, *grammars[:_SAMPLED_GRAMMARS]]:
        if found := next(filter(None, (changed.search(block) for _, block in read_blocks(path))), None):
            logger.warning(
                "%s has rules with %s, which the decoder now treats as cdec does, but the runs in %s are "
                "older. Delete that folder, or choose a new one with -o.",
                *(path, found[0].decode().strip("[],="), cache.folder),
            )
            return


def check_tools(context: PlanContext, system: TestedSystem, columns: Mapping[str, NamedFeature]) -> None:
    experiment, document = context.experiment, context.document
    for variant in dict.fromkeys(system.with_language_model(each.lm) for each in experiment.sets.values()):
        variant.key  # noqa: B018 - reads every file that the config names
        for path in variant.given_language_models:
            _check_language_model(path)
    _check_dropped(context, system, columns)
    _check_column_names(context, columns)
    decoder_class(system.decoder_name).check(system.config, system.settings)
    _check_needs(context, system, columns)
    _warn_of_released_runs(context, system)
    tuner = experiment.tuning.tuner
    find_tuner_program(experiment.tuning)
    if tuner == "cdec-mira" and system.decoder_name != "cdec":
        raise document.error(
            'cdec-mira decodes with cdec. Set name = "cdec" in [decoder].', "tuning", "tuner"
        )
    for column in columns.values():
        if tuner.endswith("mert") and column.kind.open_ended:
            message = f"MERT does not tune sparse features, such as {column.name}. Choose mira or pro."
            raise document.error(message, "tuning", "tuner")
    if experiment.train and any(
        step.kind == "align" and not step.done for step in context.cache.steps.values()
    ):
        find_aligner(experiment.train.aligner)
    experiment.compare.create_metrics()
