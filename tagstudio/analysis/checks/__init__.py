"""Finding what is wrong, or may be, in a treebank."""
