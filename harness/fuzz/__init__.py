"""Plays games against an engine, steers them to rare situations, and shortens the one that fails."""
