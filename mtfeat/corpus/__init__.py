"""From parallel text to grammars, language models, vectors and paraphrase pairs."""
