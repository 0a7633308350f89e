"""Radar files and label tables."""
