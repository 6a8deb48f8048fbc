"""How large a game file may be."""

FORMAT = 1
FILE_BYTES = 1 << 20
SPACES = 10_000
PLAYERS = 8
CARDS = 1_000
NUMBER = 1_000_000
NESTING = 30
# Of one list or table. It lets a file that is far past another limit be refused before it is all read.
ENTRIES = 30_000
PROBLEMS_SHOWN = 100
