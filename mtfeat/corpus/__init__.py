"""What is made from a training corpus.

That is word alignments, grammars and phrase tables, word classes, word vectors and paraphrases, and the
counts that features ask for.
"""
