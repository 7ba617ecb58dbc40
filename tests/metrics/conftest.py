from tests.significance.fixtures import garble, reference, run, three  # noqa: F401
