"""Writing one tuned run as a folder that translates anywhere."""

from __future__ import annotations

import logging
import re
import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from mtfeat import progress
from mtfeat.annotation.user_code import files_read_from
from mtfeat.config.base import Config
from mtfeat.config.paths import paths_from, with_suffixes
from mtfeat.config.rule_files import find_rules, without_weights_file
from mtfeat.config.segments import read_segments
from mtfeat.corpus.phrase_table import PhraseExtractor
from mtfeat.errors import InputError
from mtfeat.experiment.config import DEV
from mtfeat.experiment.export_features import FeatureCopier, copy_into
from mtfeat.experiment.finished import find_tuned
from mtfeat.experiment.plan import TRANSLATIONS, TUNING, Plan, Run
from mtfeat.lm.loading import copy_parsed
from mtfeat.parallel import map_processes
from mtfeat.saved import new_folder, require_replaceable
from mtfeat.system import folder as names
from mtfeat.system.folder import KIND, Contents
from mtfeat.system.table_index import write_indexed
from mtfeat.system.translator import load_system
from mtfeat.text.casing import usual_forms
from mtfeat.text.parallel_files import chunks, sample
from mtfeat.text.prepare import Preparation, line_preparer
from mtfeat.text.subwords import choose_subwords
from mtfeat.text.wmt_sets import iter_sentences, read_sentence_file, sentence_blocks
from mtfeat.textio import StrPath, iter_lines, require_file, split_words, write_bytes, write_lines
from mtfeat.tuning.result import load_result

logger = logging.getLogger(__name__)

_CASED_LINES = 200_000


def export_system(
    run_folder: StrPath,
    output: StrPath,
    feature_set: str | None = None,
    *,
    run: int | None = None,
    experiment: StrPath | None = None,
    cased: Sequence[StrPath] = (),
    jobs: int | None = None,
) -> Contents:
    """Write a feature set's tuning run, by default the one with the median dev score, for `load_system`.

    experiment: the experiment file, if it is not where the run folder expects it.
    cased: more raw text in the target language, from which to learn its capitals.
    """
    require_replaceable(output, KIND)
    for path in cased:
        require_file(path)
    plan, runs = find_tuned(run_folder, experiment, feature_set, run, jobs)
    with paths_from(plan.context.document.folder), new_folder(output, KIND) as folder:
        tunings = {each: load_result(plan.tuning_step(each).folder / TUNING) for each in runs}
        median = statistics.median_low(tuning.bleu for tuning in tunings.values())
        chosen = next(each for each in runs if tunings[each].bleu == median)
        contents = _write(plan, chosen, folder, cased)
        contents.write(folder)
        _try_out(plan, chosen, folder)
    return contents


def _write(plan: Plan, run: Run, folder: Path, cased: Sequence[StrPath]) -> Contents:
    experiment, system, features = (
        plan.experiment,
        plan.system_of(run.feature_set),
        plan.columns_of(run.feature_set),
    )
    tuning = load_result(plan.tuning_step(run).folder / TUNING)
    _write_case(plan, folder, cased)
    if model := plan.texts.subword_model:
        copy_into(model.path, folder / names.SUBWORD_MODEL)
    rules = _write_rules(plan, folder)
    if rules == "corpus" or any(named.feature.needs_corpus for named in features):
        for path, name in zip(plan.texts.bitext.paths, names.CORPUS, strict=True):
            with write_bytes(folder / name) as stream:  # unpacked, since a system reads it at each start
                stream.writelines(block for _, block in sentence_blocks(path))
    if experiment.phrase_table:
        logger.info("Counting the target phrases")
        source, target, links = (folder / name for name in names.CORPUS)
        extractor = PhraseExtractor(source, target, links, experiment.phrase_table, plan.context.jobs)
        extractor.save_target_counts(source.parent)
    config = system.built_config.with_rules(folder / names.TABLE if rules == "table" else None)
    _write_config(without_weights_file(config), folder, system.decoder_name == "builtin")
    for named in features:
        if named.files.data:  # a run folder of the first release has no note of the files that it reads
            plan.column_step(DEV, 0, named.name, run.feature_set).build()
    copier = FeatureCopier(folder, features)
    dev = (segment.text for segment in plan.shard(DEV, 0).all_segments())
    return Contents(
        feature_set=run.feature_set,
        run=run.number,
        dev_bleu=tuning.bleu,
        decoder=system.decoder_name,
        config=config.file_name,
        pop_limit=experiment.decoder.pop_limit,
        rule_limit=experiment.decoder.rule_limit,
        weights=tuning.weights,
        features=[*map(copier.copy, features)],
        extract=experiment.extract,
        phrase_table=experiment.phrase_table,
        rules=rules,
        preparation=None if rules == "input" else plan.texts.preparation("source"),
        target_language=experiment.target_language,
        pieces=choose_subwords("sentencepiece" if model else "auto", dev),
        tagged=bool(features) and experiment.dev.tags is not None,
    )


def _write_rules(plan: Plan, folder: Path) -> str:
    """Returns where the system's rules will come from."""
    if (ini := plan.system.tables) is None:
        source = next(iter(plan.experiment.held_out.values())).source
        return "input" if any(segment.grammars for segment in read_segments(source)) else "corpus"
    if plan.system.has_only_grammars:
        message = "this config has rules only for the experiment's own sentences. Name a whole table in it."
        raise InputError(message, plan.experiment.decoder.config)
    logger.info("Indexing the table")
    write_indexed(find_rules(ini.path).tables, folder / names.TABLE, folder / names.TABLE_INDEX)
    return "table"


def _write_config(config: Config, folder: Path, is_builtin: bool) -> None:
    """With a copy of each file that it names, under a name that every decoder can read."""
    places: dict[Path, Path] = {}
    models = config.language_model_files if is_builtin else []

    def copy(path: Path) -> Path:
        if path.is_relative_to(folder):
            return path.relative_to(folder)
        if path not in places:
            logger.info("Copying %s", path.name)
            place = folder / "files" / f"{len(places) + 1}-{re.sub('[^A-Za-z0-9.]+', '-', path.name)[-100:]}"
            if path in models and (parsed := copy_parsed(path, place)):
                place = parsed
            else:
                for part in with_suffixes(path):
                    copy_into(part, place.with_name(place.name + part.name.removeprefix(path.name)))
            places[path] = place.relative_to(folder)
        return places[path]

    config.write(folder / config.file_name, name=copy)


def _write_case(plan: Plan, folder: Path, cased: Sequence[StrPath]) -> None:
    experiment, preparation = plan.experiment, plan.texts.preparation("target")
    if preparation is None or not preparation.lowercase:
        if cased:
            raise InputError(
                "the experiment lowercases nothing, so there is no case to restore. Leave out --cased."
            )
        return
    train = experiment.train  # with its own links it is prepared already, and has lost its capitals
    paths = [*cased, *experiment.lm.text, *([train.target] if train and not train.alignment else [])]
    lines = sample((line for path in paths for line in iter_sentences(path)), _CASED_LINES, 0)
    lines += read_sentence_file(experiment.dev.references[0], "reference").lines
    write_lines(folder / names.USUAL_FORMS, usual_forms(_tokenized(lines, preparation, plan.context.jobs)))


def _tokenized(lines: list[str], preparation: Preparation, jobs: int | None) -> list[list[str]]:
    prepare, sentences = line_preparer(replace(preparation, lowercase=False)), []
    with progress.task("Learning capitals", len(lines)) as advance:
        for done in map_processes(lambda some: [*map(prepare, some)], chunks(lines), jobs):
            # A line without a capital was lowercased, and tells nothing.
            sentences += [split_words(line) for line in done if not line.islower()]
            advance(len(done))
    return sentences


def _try_out(plan: Plan, run: Run, folder: Path, count: int = 5) -> None:
    """The copy must work, with no file from outside, and give what the run gave."""
    name, files = next(iter(plan.experiment.held_out.items()))
    with load_system(folder, program=plan.system.program, jobs=1) as translator:
        got = [each.tokens for each in islice(translator.translate_file(files.source, files.tags), count)]
    for path in files_read_from(folder):
        if not path.is_relative_to(folder):
            logger.warning(
                "a feature reads %s, so the system works only where that exists. Name the file in a setting, "
                "or from Path(__file__).parent.",
                path,
            )
    if plan.is_made(run, name, 0):
        lines = iter_lines(plan.decoding_step(run, name, 0).folder / TRANSLATIONS)
        for number, (line, ours) in enumerate(zip(lines, got, strict=False), 1):
            if (plan.postprocess or str)(line) != ours:
                logger.warning(
                    "line %d of %s is not translated as in the run. Does a feature use chance, or a file "
                    "that was not copied?",
                    *(number, name),
                )
                return
