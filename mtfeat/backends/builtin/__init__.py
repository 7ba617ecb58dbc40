"""The built-in decoder. Its chart and phrase-based searches are the C++ in decoders/builtin."""

from mtfeat.backends.builtin.decoder import BuiltinDecoder

__all__ = ["BuiltinDecoder"]
