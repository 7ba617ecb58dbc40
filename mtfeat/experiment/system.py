"""The translation system under test: its decoder, config, language model and starting weights."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from mtfeat.backends import open_decoder
from mtfeat.backends.base import Decoder, DecoderSettings
from mtfeat.backends.process import find_program
from mtfeat.experiment.steps import Product, digest
from mtfeat.experiment.texts import Context, Texts
from mtfeat.lm.training import train_language_model
from mtfeat.systems.cdec_ini import CdecConfig, Option, read_cdec_config
from mtfeat.systems.convert import convert
from mtfeat.systems.convert_config import cdec_equivalent
from mtfeat.systems.moses_ini import FeatureFunction, MosesConfig, read_moses_config
from mtfeat.systems.system import FileKind, file_kind, main_table
from mtfeat.systems.weights import read_weights

# Untuned, for grammars that the experiment extracts itself.
STARTING_WEIGHTS = {
    "EgivenFCoherent": -0.3,
    "SampleCountF": -0.05,
    "CountEF": 0.1,
    "MaxLexFgivenE": -0.25,
    "MaxLexEgivenF": -0.15,
    "IsSingletonF": -0.02,
    "IsSingletonFE": -0.1,
    "LanguageModel": 0.35,
    "LanguageModel_OOV": -0.1,
    "WordPenalty": -1.2,
    "Glue": 0.01,
    "PassThrough": -0.5,
}


class System:
    def __init__(self, context: Context, texts: Texts) -> None:
        self._context, self._texts = context, texts
        self._cache, self._section = context.cache, context.experiment.decoder
        self._open: tuple[object, Decoder] | None = None
        self.given: CdecConfig | MosesConfig | None = None
        if (path := self._section.config) is not None:
            is_moses = file_kind(path) is FileKind.MOSES_INI
            self.given = read_moses_config(path) if is_moses else read_cdec_config(path)
        self.decoder_name = self._section.name or (
            "moses" if isinstance(self.given, MosesConfig) else "builtin"
        )
        self.has_moses_rules = isinstance(self.given, MosesConfig) and self.decoder_name == "moses"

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
        config = (
            self._config_key
            if self.given
            else [self._language_model, self._context.experiment.extract.max_span]
        )
        program = self.program and self._cache.given(Path(self.program).resolve())
        return digest([self.decoder_name, program, config, self._section.pop_limit, self._section.rule_limit])

    @cached_property
    def tables(self) -> Product | None:
        """The rules that must be cut into per-sentence ones, if the config names any."""
        given = self.given
        if given is None or (isinstance(given, CdecConfig) and not given.grammars):
            return None
        ini = Product(self._config_key, given.path)
        if isinstance(given, CdecConfig) or self.has_moses_rules:
            return ini

        def make(folder: Path) -> None:
            convert(ini.path, folder / "system", jobs=self._context.jobs)

        step = self._cache.step("convert", "Converting to cdec", {"ini": ini}, make)
        return step.file("system" if self._table.is_per_sentence else "system/grammar.gz")

    @cached_property
    def weights(self) -> dict[str, float]:
        path, given = self._section.weights, self.given
        if isinstance(given, MosesConfig):
            return self._weights_for_moses_ini(given, path)
        if path is not None:
            return read_weights(path)
        if given is None:
            return dict(STARTING_WEIGHTS)
        if (named := self._cdec_config().get("weights")) is None:
            message = "the config names no weights. Add weights, the path of a file of starting weights."
            raise self._context.document.error(message, "decoder")
        return read_weights(named)

    def _weights_for_moses_ini(self, given: MosesConfig, path: Path | None) -> dict[str, float]:
        """The file's weights in place of the config's, under the names of the decoder in use."""
        if path is not None and file_kind(path) is FileKind.MOSES_INI:
            base, chosen = {}, read_moses_config(path).weights()
        else:
            base, chosen = given.weights(), {} if path is None else read_weights(path)
        if self.has_moses_rules:
            return base | chosen
        moses = {name: chosen.pop(name) for name in given.weights() if name in chosen}
        return cdec_equivalent(given.with_weights(moses), self._table).weights | chosen

    @property
    def given_language_models(self) -> list[Path]:
        """The user's own, in ARPA or KenLM form."""
        if isinstance(self.given, MosesConfig):
            return [each.path for each in self.given.features if each.kind == "KENLM" and each.path]
        if self.given is not None:
            return [model.path for model in self.given.language_models]
        return [path] if (path := self._context.experiment.lm.file) else []

    def decoder(self, moses_ini: Path | None, purpose: object) -> Decoder:
        """A decoder keeps the grammars that it has parsed, so one serves for as long as `purpose` holds."""
        if self._open is None or self._open[0] != (moses_ini, purpose):
            self.close()
            config = self._moses_config(moses_ini) if moses_ini else self._cache.folder.parent / "cdec.ini"
            self._open = (moses_ini, purpose), open_decoder(self.decoder_name, config, self.settings)
        return self._open[1]

    def write_config(self) -> None:
        """Leave the cdec.ini that goes with the per-sentence grammars in the run folder."""
        if not self.has_moses_rules:
            self._cdec_config().with_values("grammar", []).write(self._cache.folder.parent / "cdec.ini")

    def close(self) -> None:
        if self._open is not None:
            self._open[1].close()
            self._open = None

    @cached_property
    def _table(self) -> FeatureFunction:
        assert isinstance(self.given, MosesConfig)
        return main_table(self.given)

    def _moses_config(self, stored: Path) -> Path:
        """Today's moses.ini with a step's table. The step's own ini has the paths of the day it was made."""
        assert isinstance(self.given, MosesConfig)
        table = (
            read_moses_config(stored).feature(self._table.name).with_table(stored.parent, per_sentence=True)
        )
        path = self._cache.folder / ".configs" / f"{stored.parent.parent.name}.ini"
        self.given.with_feature(table).with_section("threads", []).write(path)
        return path

    def _cdec_config(self) -> CdecConfig:
        if isinstance(self.given, CdecConfig):
            return self.given
        if self.given is not None:
            return cdec_equivalent(self.given, self._table).config
        options = (
            Option("formalism", "scfg"),
            Option("add_pass_through_rules", "true"),
            Option("scfg_max_span_limit", str(self._context.experiment.extract.max_span)),
            Option("feature_function", "WordPenalty"),
            Option("feature_function", f"KLanguageModel {self._language_model.path}"),
        )
        return CdecConfig(self._context.document.path, options)

    @cached_property
    def _config_key(self) -> str:
        """The config's settings, with the content of its files in place of their paths."""
        if isinstance(self.given, MosesConfig):
            lines, paths = self.given.lines(), self.given.files
        else:
            config = self._cdec_config().with_values("weights", [])
            lines = [f"{option.key}={option.value}" for option in config.options]
            paths = config.files
        text = "\n".join(lines)
        for path in sorted(paths, key=lambda path: -len(str(path))):
            # Moses names a binary table by the prefix of its files.
            files = [path] if path.exists() else sorted(path.parent.glob(f"{path.name}.*")) or [path]
            text = text.replace(str(path), digest([self._cache.given(file) for file in files]))
        return digest(text)

    @cached_property
    def _language_model(self) -> Product:
        lm = self._context.experiment.lm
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
