"""Bundled models, head rules, example transducers and the sample project."""

from pathlib import Path

FOLDER = Path(__file__).parent
