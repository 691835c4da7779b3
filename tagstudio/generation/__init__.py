"""From graphs to English: a transducer whose rules are built on demand, and its learning."""
