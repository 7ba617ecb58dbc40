def read_words(path):
    return set(path.read_text(encoding="utf-8").split())
