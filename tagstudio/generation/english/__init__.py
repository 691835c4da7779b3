"""What the generator knows of English: the rules that it may build for any node."""
