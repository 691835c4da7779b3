"""English from graphs: the read-back line, and the pipeline view."""
