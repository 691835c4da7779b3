"""Plugins' views: a form, and a player that steps through the trace."""
