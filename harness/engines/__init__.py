"""Talking to someone else's engine, be it a process or a Python class."""
