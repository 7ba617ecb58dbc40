"""What is made from a training corpus: word alignments, grammars, phrase tables, word vectors, paraphrases,
and the counts that features ask for."""
