"""Decoders behind one interface: the built-in one, cdec and Moses."""

from __future__ import annotations

from importlib import import_module

from mtfeat.backends.base import Decoder, DecoderSettings
from mtfeat.config.base import Config
from mtfeat.config.rule_files import read_config
from mtfeat.errors import InputError, unknown_name
from mtfeat.textio import StrPath

_CLASSES = {"builtin": "BuiltinDecoder", "cdec": "CdecDecoder", "moses": "MosesDecoder"}


def decoder_class(kind: str) -> type[Decoder]:
    """Import the decoder of this name."""
    if kind not in _CLASSES:
        raise InputError(unknown_name("decoder", kind, _CLASSES))
    return getattr(import_module(f"{__name__}.{kind}.decoder"), _CLASSES[kind])


def open_decoder(kind: str, config: StrPath | Config, settings: DecoderSettings | None = None) -> Decoder:
    return decoder_class(kind)(read_config(config), settings or DecoderSettings())
