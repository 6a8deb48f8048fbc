"""Results as plain lines of text. Nothing here is markup: the command line wraps and colours the lines."""
