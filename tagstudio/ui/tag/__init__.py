"""Correcting a derivation: alternatives, the supertag builder, explanations and playback."""
