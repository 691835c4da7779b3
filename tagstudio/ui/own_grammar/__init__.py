"""The page on which grammars are written and tried."""
