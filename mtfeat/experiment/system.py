"""The translation system under test: its decoder, config, language model and starting weights."""

from __future__ import annotations

import logging
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from mtfeat.backends import open_decoder
from mtfeat.backends.base import Decoder, DecoderSettings
from mtfeat.config.base import Config
from mtfeat.config.cdec_ini import hiero_config
from mtfeat.config.convert import convert
from mtfeat.config.convert_config import for_decoder
from mtfeat.config.rule_files import config_text, read_config
from mtfeat.config.segments import Segment
from mtfeat.config.weights import STARTING_WEIGHTS, read_weights
from mtfeat.corpus.phrase_table import phrase_based_config
from mtfeat.experiment.config import LanguageModelSection
from mtfeat.experiment.steps import Product, Step, digest
from mtfeat.experiment.texts import PlanContext, Texts
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.programs import find_program

logger = logging.getLogger(__name__)


class TestedSystem:
    def __init__(self, context: PlanContext, texts: Texts, lm: LanguageModelSection | None = None) -> None:
        """`lm` takes the place of the experiment's language model, or of its config's."""
        self._context, self._texts, self._own_lm = context, texts, lm
        self._variants: dict[LanguageModelSection | None, TestedSystem] = {lm: self}
        self._cache, self._section = context.cache, context.experiment.decoder
        self._open: tuple[object, Decoder] | None = None
        self._given = read_config(self._section.config) if self._section.config else None
        self.decoder_name = self._section.name or (self._given.decoder if self._given else "builtin")
        chosen = self._section.name or self._section.program or self._section.timeout
        self._replaces_moses = self.decoder_name == "moses" and not chosen and not shutil.which("moses")
        if self._replaces_moses:
            self.decoder_name = "builtin"
            logger.warning("Moses is not on PATH, so the built-in decoder runs %s.", self._section.config)

    def with_language_model(self, lm: LanguageModelSection | None) -> TestedSystem:
        if lm not in self._variants:
            self._variants[lm] = TestedSystem(self._context, self._texts, lm)
            self._variants[lm]._variants = self._variants
        return self._variants[lm]

    @cached_property
    def program(self) -> str | None:
        """The path of cdec or Moses."""
        given = self._section.program
        if self.decoder_name == "builtin":
            return given
        if given and "/" in given and not given.startswith("~"):
            given = str(self._context.document.folder / given)
        return find_program(self.decoder_name, given, "the key program in [decoder]")

    @property
    def settings(self) -> DecoderSettings:
        section, logs = self._section, self._cache.folder.parent / "decoder"
        return DecoderSettings(
            section.pop_limit, section.rule_limit, self._context.jobs, self.program, section.timeout, logs
        )

    @cached_property
    def key(self) -> str:
        """All that decides a translation, but for the per-sentence rules and the weights."""
        experiment = self._context.experiment
        limit = experiment.phrase_table or experiment.extract.max_span
        config: object = self._config_key if self._given else [self.language_model, limit]
        if self._given and self._own_lm:
            config = [config, self.language_model]
        program = self.program and self._cache.given(Path(self.program).resolve())
        name = "builtin for moses" if self._replaces_moses else self.decoder_name
        return digest([name, program, config, self._section.pop_limit, self._section.rule_limit])

    @cached_property
    def tables(self) -> Product | None:
        """The rules that must be cut into per-sentence ones, if the config names any."""
        given = self._given
        if given is None or not given.rule_files:
            return None
        ini = Product(self._config_key, given.path)
        if self.config is given:
            return ini

        def make(folder: Path) -> None:
            convert(ini.path, folder / "system", jobs=self._context.jobs)

        step = self._cache.step("convert", "Converting to cdec", {"ini": ini}, make)
        return step.file("system" if given.rule_files[0].is_dir() else "system/grammar.gz")

    @property
    def has_only_grammars(self) -> bool:
        """Whether the config names a folder of per-sentence rules, and no table."""
        return self._given is not None and all(path.is_dir() for path in self._given.rule_files)

    @cached_property
    def config(self) -> Config:
        """In the form that the decoder takes."""
        config = self._start[0]
        if not (self._given and self._own_lm):
            return config
        if len(old := config.language_model_files) != 1:
            message = f"a set's lm replaces the config's, which names {len(old)} and not one. Remove lm."
            raise self._context.document.error(message, "decoder", "config")
        return config.with_paths(lambda path: self.language_model.location if path in old else path)

    @property
    def weights(self) -> dict[str, float]:
        return self._start[1]

    @cached_property
    def _start(self) -> tuple[Config, dict[str, float]]:
        path, context = self._section.weights, self._context
        if phrases := context.experiment.phrase_table:
            models = [self.language_model.location]
            config = phrase_based_config(context.document.path, models, phrases.max_length, stored=True)
            return config, config.read_weights(path)
        if self._given is None:
            model, span = self.language_model.location, context.experiment.extract.max_span
            start = read_weights(path) if path else dict(STARTING_WEIGHTS)
            return hiero_config(context.document.path, model, span), start
        return for_decoder("moses" if self._replaces_moses else self.decoder_name, self._given, path)

    @property
    def given_language_models(self) -> list[Path]:
        """The user's own, in ARPA or KenLM form."""
        return [] if self._trained else self.config.language_model_files

    @property
    def _trained(self) -> Step | None:
        """The step that makes the language model."""
        return None if self._given and not self._own_lm else self.language_model.step

    @property
    def built_config(self) -> Config:
        """The config, once its language model exists."""
        if self._trained:
            self._trained.build()
        return self.config

    def decoder(self, purpose: object, dense: Sequence[str] = (), sparse: Sequence[str] = ()) -> Decoder:
        """One for segments that bring their own rules, which have these columns more than the system's.

        A decoder keeps the grammars that it has parsed, so one serves for as long as `purpose` holds.
        """
        config = self.built_config.with_rules(None, dense, sparse)
        if self._open is None or self._open[0] != (config, purpose):
            self.close()
            self._open = (config, purpose), open_decoder(self.decoder_name, config, self.settings)
        return self._open[1]

    def write_config(self) -> None:
        """Leave in the run folder the config that gives the run's output with its tuned weights."""
        config = self.config.with_search(self._section.pop_limit, self._section.rule_limit)
        config.write(self._cache.folder.parent / config.file_name)

    def read_input(self, segments: Sequence[Segment]) -> list[Segment]:
        read = self._given.read_input(segments) if self._given else list(segments)
        if any(segment.markup for segment in read) and self._given is not self._start[0]:
            message = 'only Moses takes input with XML or tree markup. Set name = "moses".'
            raise self._context.document.error(message, "decoder")
        return read

    def close(self) -> None:
        """Of all variants, so that one language model is in memory at a time."""
        for each in self._variants.values():
            if each._open is not None:
                each._open[1].close()
                each._open = None

    @cached_property
    def _config_key(self) -> str:
        return digest(
            config_text(self._given or self.config, lambda files: digest([*map(self._cache.given, files)]))
        )

    @cached_property
    def language_model(self) -> Product:
        lm = self._own_lm or self._context.experiment.lm
        if lm.file is not None:
            return self._cache.given(lm.file)
        texts = [
            self._texts.tokens(text, "the target text") for text in self._texts.with_train("target", lm.text)
        ]
        if not texts:
            message = "there is no language model. Add [decoder] config, [lm] file, or [train]."
            raise self._context.document.error(message, "decoder")

        def make(folder: Path) -> None:
            paths = [text.path for text in texts]
            train_language_model(paths, folder / "lm.arpa", lm.order, prune=lm.prune, jobs=self._context.jobs)

        inputs = {"texts": texts, "order": lm.order, "prune": lm.prune}
        return self._cache.step("lm", "Training the language model", inputs, make).file("lm.arpa")
