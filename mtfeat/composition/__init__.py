"""Models of how two word vectors compose, and the scorers built on them."""
