"""From plain text to what an experiment needs: tokens, pieces, links, grammars, language models, word
vectors and paraphrases. Each stage is a function from paths to paths."""
