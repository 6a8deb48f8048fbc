"""The ways in: the command line, the engine fuzzer and the pytest plugin."""
