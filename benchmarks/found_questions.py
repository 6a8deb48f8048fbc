"""How many of the 36 questions that the three format-1 files declare are found in files that declare none.

python benchmarks/found_questions.py
"""

import sys
from pathlib import Path

from boardproof.model import load_game
from boardproof.proofs.jobs import Settings
from boardproof.proofs.questions import examine

PLAYERS, TARGET = 3, 28

# For each game: the declared questions that have a standard id, the standard question that asks each of
# some others, and those that none asks. The pairs are model-labelled.
DECLARED = {
    "uncle-wiggily": (
        "occupied_when backward before_start chain",
        {"bump_again": "knock_on", "hole_after_bump": "bumped"},
        "",
    ),
    "uglydolls": (
        "overshoot goal_standing duplicate full_hand empty_supply tie u_turn dead_end chain",
        {
            "early_portal": "early_goal",
            "button_portal": "card_wins",
            "goody_tie": "later_tie",
            "spin_again_stop": "card_stops",
            "pipes": "jump_back",
        },
        "full_pocket nobody_to_rob stolen_goody gauntlet_stop",
    ),
    "daniel-tiger": (
        "goal_standing empty_deck dead_end occupied",
        {
            "fill_and_finish": "last_on_the_way",
            "early_finish": "early_goal",
            "ahead": "card_way",
            "card_move": "card_space",
        },
        "full_backpack gift_goes_by nobody_to_give_to forks",
    ),
}


def main() -> int:
    statuses = []
    for name, (standard, matched, missed) in DECLARED.items():
        game = load_game(Path(__file__).with_name("afresh") / f"{name}.toml")
        found = {each.id: each.status for each in examine(game, PLAYERS, Settings(), weigh=False)}
        asked_as = {each: each for each in standard.split()} | matched | dict.fromkeys(missed.split(), "")
        for declared, question in asked_as.items():
            statuses.append(found.pop(question, "missed"))
            print(f"{name:14} {declared:18} {question:16} {statuses[-1]}", flush=True)
        print(f"{name:14} besides: {', '.join(f'{q} ({status})' for q, status in found.items())}")
    count = len(statuses) - statuses.count("missed")
    print(f"{count} of {len(statuses)} are asked, and {statuses.count('matters')} are shown to matter.")
    return count < TARGET


if __name__ == "__main__":
    sys.exit(main())
