from tests.features.conftest import added, grammars, model  # noqa: F401
