"""Working with others: copies that are sent out and merged, and projects that are shared live."""
