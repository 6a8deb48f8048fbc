"""Proofs by Z3."""
