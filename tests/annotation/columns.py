"""Writing a column for a store that a test has made by hand."""

from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.spec import FeatureSpec


def make_column(feature, store, sentences, path, span_limit):
    annotator = Annotator([FeatureSpec.of(feature)], store.table.layout, sentences[0].spelling, span_limit)
    annotator.write_column(store, sentences, path, jobs=1)
