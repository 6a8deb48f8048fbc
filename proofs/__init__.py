"""Verdicts, questions and odds, as plain data."""
