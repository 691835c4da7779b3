"""Questions about annotation: which sentences correspond, and how well they agree."""
