"""The `yeti` command."""
