"""The built-in hierarchical decoder. Its search is the C++ in decoders/builtin."""

from mtfeat.backends.builtin.decoder import BuiltinDecoder

__all__ = ["BuiltinDecoder"]
