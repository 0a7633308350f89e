"""The nodes. Each converts messages and calls one object of yeti_core."""
