"""The graph editor: a picture, PENMAN text and a feature structure of one graph."""
