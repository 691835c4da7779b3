"""Searching one sentence: for words, with Tregex in trees, and with Grew in graphs."""
