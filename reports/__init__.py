"""Results, worded for people and for programs."""
