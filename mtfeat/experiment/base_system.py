"""What all of an experiment's systems start from: the decoder, its config, a language model and weights."""

from __future__ import annotations

import logging
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mtfeat._decoder import MAPPED_VERSION
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.backends.base import DecoderSettings
from mtfeat.cache import Product, digest
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import hiero_config
from mtfeat.config.convert import convert
from mtfeat.config.convert_config import for_decoder
from mtfeat.config.rule_files import config_text, read_config
from mtfeat.config.segments import Segment
from mtfeat.config.weights import STARTING_WEIGHTS, read_weights
from mtfeat.corpus.phrase_table import phrase_based_config
from mtfeat.experiment.context import PlanContext
from mtfeat.experiment.settings import LanguageModelSection
from mtfeat.experiment.texts import Texts
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.programs import find_program
from mtfeat.system.rule_sources import RuleSource
from mtfeat.system.system import Loaded, System

logger = logging.getLogger(__name__)


class BaseSystem:
    """What an experiment's systems have in common.

    Where a method takes `lm`, that is a feature set's own language model, or None for the experiment's.
    """

    def __init__(self, context: PlanContext, texts: Texts) -> None:
        self._context = context
        self._texts = texts
        self._section = context.experiment.decoder
        self.given_config = read_config(self._section.config) if self._section.config else None
        self.decoder_name = self._choose_decoder()
        self.loaded = Loaded()

    def system(
        self, source: RuleSource, features: Sequence[FeatureSpec], lm: LanguageModelSection | None
    ) -> System:
        """Return the system with these rules and features. It has no weights yet."""
        return System(
            source=source,
            config=self.config(lm),
            features=features,
            text=self._texts.pipeline,
            decoder_name=self.decoder_name,
            decoder_settings=self.decoder_settings,
            language_model=self.language_model(lm),
            loaded=self.loaded,
        )

    # The decoder

    def _choose_decoder(self) -> str:
        """Return the decoder that is named, or else Moses for a moses.ini, or else the built-in one."""
        section = self._section
        if section.name:
            return section.name
        if self.given_config is None or self.given_config.decoder != "moses":
            return "builtin"
        if section.program or section.timeout or shutil.which("moses"):
            return "moses"
        logger.warning("Moses is not on PATH, so the built-in decoder runs %s.", section.config)
        return "builtin"

    @cached_property
    def decoder_settings(self) -> DecoderSettings:
        section = self._section
        program = section.program
        if self.decoder_name != "builtin":
            if program and "/" in program and not program.startswith("~"):
                program = str(self._context.file.folder / program)
            program = find_program(self.decoder_name, program, "the key program in [decoder]")
        return DecoderSettings(
            pop_limit=section.pop_limit,
            rule_limit=section.rule_limit,
            jobs=self._context.jobs,
            program=program,
            timeout=section.timeout,
            workdir=self._context.run_folder / "decoder",
        )

    def decoding_inputs(self, lm: LanguageModelSection | None) -> dict[str, Any]:
        """Return, for a step's key, all that decides a translation but the rules and the weights."""
        experiment = self._context.experiment
        program = self.decoder_settings.program
        # The config that mtfeat writes, if the user gives none, depends on how the rules are extracted.
        extraction = experiment.phrase_table or experiment.extract.max_span
        return {
            "decoder": self.decoder_name,
            "program": program and self._context.cache.given(Path(program).resolve()),
            "config": self._config_key,
            "made for": None if self.given_config else extraction,
            "language model": self.language_model(lm),
            "pop limit": self._section.pop_limit,
            "rule limit": self._section.rule_limit,
        }

    # Its config and weights

    def config(self, lm: LanguageModelSection | None = None) -> Config:
        """Return the config in the form that the decoder takes."""
        model = self.language_model(lm)
        if self.given_config is None:
            assert model is not None
            return self._default_config(model.location)
        config, _ = self._given_for_decoder
        if model is None:
            return config
        replaced = config.language_model_files
        if len(replaced) != 1:
            message = f"a set's lm replaces the config's, which names {len(replaced)} and not one. Remove lm."
            raise self._context.error(message, "decoder", "config")
        return config.with_paths(lambda path: model.location if path in replaced else path)

    @cached_property
    def starting_weights(self) -> dict[str, float]:
        path = self._section.weights
        if self.given_config is not None:
            _, weights = self._given_for_decoder
            return weights
        if self._context.experiment.phrase_table:
            return self._default_config(Path()).read_weights(path)
        return read_weights(path) if path else dict(STARTING_WEIGHTS)

    def write_config(self) -> None:
        """Leave in the run folder the config that gives the run's output with its tuned weights."""
        config = self.config().with_search(self._section.pop_limit, self._section.rule_limit)
        config.write(self._context.run_folder / config.file_name)

    def read_input(self, segments: Sequence[Segment]) -> list[Segment]:
        """Separate the sentences' words from any XML or tree markup that the user's config expects."""
        if self.given_config is None:
            return list(segments)
        segments = self.given_config.read_input(segments)
        if self._is_converted and any(segment.markup for segment in segments):
            message = 'only Moses takes input with XML or tree markup. Set name = "moses".'
            raise self._context.error(message, "decoder")
        return segments

    @cached_property
    def given_rules(self) -> Product | None:
        """The user's own rules, as a path for `find_rules`. It is None if their config names no rule file.

        The path is that of the config itself or, where cdec is to decode a Moses system, of the converted
        rules.
        """
        config = self.given_config
        if config is None or not config.rule_files:
            return None
        assert self._config_key is not None
        ini = Product(self._config_key, config.path)
        if not self._is_converted:
            return ini

        def make(folder: Path) -> None:
            convert(ini.path, folder / "system", jobs=self._context.jobs)

        step = self._context.cache.step("convert", "Converting to cdec", {"ini": ini}, make)
        return step.file("system" if config.rule_files[0].is_dir() else "system/grammar.gz")

    def _default_config(self, language_model: Path) -> Config:
        experiment = self._context.experiment
        path = self._context.file.path
        if experiment.phrase_table:
            return phrase_based_config(
                path, [language_model], experiment.phrase_table.max_length, stored=True
            )
        return hiero_config(path, language_model, experiment.extract.max_span)

    @cached_property
    def _given_for_decoder(self) -> tuple[Config, dict[str, float]]:
        """The user's config and starting weights, converted if they were written for another decoder."""
        assert self.given_config is not None
        return for_decoder(self.decoder_name, self.given_config, self._section.weights)

    @property
    def _is_converted(self) -> bool:
        config, _ = self._given_for_decoder
        return config is not self.given_config

    @cached_property
    def _config_key(self) -> str | None:
        """A hash of the user's config, with the content of each file that it names in place of its path."""
        if self.given_config is None:
            return None

        def hash_files(files: Iterable[Path]) -> str:
            return digest([self._context.given(file) for file in files])

        return digest(config_text(self.given_config, hash_files))

    # Its language model

    def language_model(self, lm: LanguageModelSection | None) -> Product | None:
        """Return the model that the experiment supplies, or None if the user's config keeps its own."""
        if lm is None and self.given_config is not None:
            return None
        section = lm or self._context.experiment.lm
        if section.file is not None:
            return self._context.given(section.file)
        words = self._texts.with_training_text("target", section.text)
        texts = [self._texts.tokens(text, "the target text") for text in words]
        if not texts:
            message = "there is no language model. Add [decoder] config, [lm] file, or [train]."
            raise self._context.error(message, "decoder")
        arpa = self._trained_model(texts, section, mapped=False)
        if self.decoder_name != "builtin":
            return arpa
        mapped = self._trained_model(texts, section, mapped=True)
        if arpa.exists and not mapped.exists:  # a run with cdec or Moses leaves one, which is as good
            return arpa
        return replace(mapped, key=arpa.key)  # the two have the same values, and so give the same results

    def _trained_model(
        self, texts: Sequence[Product], section: LanguageModelSection, *, mapped: bool
    ) -> Product:
        """Return a trained n-gram model: an ARPA file or, with `mapped`, the built-in decoder's binary."""
        name = "lm.mapped" if mapped else "lm.arpa"

        def make(folder: Path) -> None:
            paths = [text.path for text in texts]
            jobs = self._context.jobs
            train_language_model(
                paths, folder / name, section.order, prune=section.prune, mapped=mapped, jobs=jobs
            )

        inputs: dict[str, Any] = {"texts": texts, "order": section.order, "prune": section.prune}
        if mapped:
            inputs["mapped"] = MAPPED_VERSION
        return self._context.cache.step("lm", "Training the language model", inputs, make).file(name)
