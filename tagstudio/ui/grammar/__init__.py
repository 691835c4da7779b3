"""Browsing the supertags of a project, a model or an imported grammar."""
