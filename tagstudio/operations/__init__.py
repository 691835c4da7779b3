"""What a user can do, each written once. The window, commands and API call these."""
