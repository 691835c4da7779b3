"""The Review workspace: search, changes to many sentences at once, and checks."""
