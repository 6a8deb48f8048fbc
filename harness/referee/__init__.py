"""Judges play against every combination of readings at once."""
