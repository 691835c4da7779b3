"""The Roles tab: predicates, their senses and their arguments, as bars under the words."""
