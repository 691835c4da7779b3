"""The Transducers workspace: a rule editor, a debugger, a corpus run and the toolkit."""
