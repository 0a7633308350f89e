"""Pictures of radar lines."""
