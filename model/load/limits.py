"""How large a game file may be."""

FORMAT = 1
FILE_BYTES = 1 << 20
SPACES = 10_000
PLAYERS = 8
CARDS = 1_000
NUMBER = 1_000_000
NESTING = 30
# Keys, values and punctuation. Only a file that is past another limit, or no game at all, comes near it.
TOKENS = 300_000
PROBLEMS_SHOWN = 100
