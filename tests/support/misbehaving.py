"""An engine for WALK that misbehaves in its second turn: `python misbehaving.py HOW [FILE]`.

With FILE it first starts two helpers, one in a session of its own, and adds all three process ids there.
"""

import json
import os
import signal
import subprocess
import sys
import time

WALK = """
format = 1
name = "Walk"
players = 1
[board]
track = [0, 9]
[dice.die]
faces = [1, 2]
[turn]
do = "move(roll(die))"
[rules]
overshoot = "win"
"""

LINES = {
    "prose": "thinking...",
    "list": "[1, 2]",
    "no_winner": '{"state": {"positions": [0]}}',
    "named_winner": '{"state": {"positions": [0], "winner": "Ann"}}',
    "odd_positions": '{"state": {"positions": {"1": 0}, "winner": null}}',
    "odd_options": '{"need": "die", "options": [[1]]}',
    "deep": "[" * 100_000,
    "escape": "\x1b[2J\x00",
}


def misbehave(how):
    print("about to", how, file=sys.stderr, flush=True)
    if how == "crash":
        raise RuntimeError("lost the piece")
    if how == "quit":
        sys.exit(0)
    if how == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "bytes":
        os.write(1, b"\xff\xfe\x80\n")
    if how in LINES:
        print(LINES[how], flush=True)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while how == "flood":
        os.write(1, b"x" * 65536)
    while how == "chatter":
        os.write(1, b'{"need": "die"}\n' * 100)
    while how == "shout":
        os.write(2, b"help\n" * 1000)
        time.sleep(0.001)
    time.sleep(600)


def main(how, pid_file=None):
    if pid_file:
        helpers = [subprocess.Popen(["sleep", "600"], start_new_session=apart) for apart in (False, True)]
        with open(pid_file, "a") as file:  # noqa: PTH123
            print(os.getpid(), *(helper.pid for helper in helpers), file=file)
    for line in sys.stdin:
        message = json.loads(line)
        if "new" in message:
            at = turns = 0
        if "turn" in message and (turns := turns + 1) == 2 and how != "behave":
            misbehave(how)
        at = min(at + message.get("value", 0), 9)
        state = {"state": {"positions": [at], "winner": 1 if at == 9 else None}}
        print(json.dumps({"need": "die"} if "turn" in message else state), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
