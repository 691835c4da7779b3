"""TAG Studio: a workbench for correcting syntax and meaning annotation."""
