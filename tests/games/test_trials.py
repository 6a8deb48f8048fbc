"""Generated games with generated rules, against brute force. `benchmarks/verdicts.py` runs thousands more."""

import zlib
from collections import Counter

import pytest

from support.trials import COMPARISONS, Trial

# A fault that boardproof once had, a seed whose game exposed it, and the comparison that did.
EXPOSED = {
    "any board keeps a group's size": (485, "any board"),
    "any board keeps an assumed hold": (15, "any board"),
    "best play dawdles in a lost game": (198, "best play"),
    "best play overlooks a rare win": (408, "best play"),
    "a bump ignores the neighbour ahead on a ring": (479, "play"),
    "a claim that divides by 0 is proved": (14, "verdicts, search on"),
    "the goal overlooks another seat's counter": (212, "play"),
    "the goal overlooks a position in mid-move": (132, "play"),
    "an action that only goal_needs calls is idle": (72, "idle rules"),
    "a proof drops the branch to a long skip": (444, "verdicts, search off"),
    "a space is passed and then landed on": (257, "play"),
}
QUICK = [*({"seed": seed} for seed in range(20)), *({"seed": seed, "shelf": True} for seed in range(6))]


def faults(findings):
    return [finding for finding in findings if finding.standing in ("wrong", "crashed", "refused")]


@pytest.mark.parametrize("which", QUICK, ids=str)
def test_nothing_said_of_a_generated_game_is_wrong(which):
    trial = Trial(**which)
    findings = [finding for comparison in trial.comparisons for finding in trial.findings(comparison)]
    assert faults(findings) == []
    assert Counter(finding.standing for finding in findings)["right"] >= 2


@pytest.mark.parametrize("fault", EXPOSED)
def test_a_fault_stays_mended(fault):
    seed, comparison = EXPOSED[fault]
    trial = Trial(seed, seconds=2)
    assert comparison in trial.comparisons
    assert faults(trial.findings(comparison)) == []


def test_stakes_count_from_where_a_piece_comes_to_the_goal_after_a_fork():
    findings = Trial(81683, shelf=True).findings("stakes")
    assert {finding.standing for finding in findings if finding[1].startswith("overshoot")} == {"right"}


def test_those_seeds_still_give_the_games_that_exposed_the_faults():
    """After a change to the drafts, put each fault back, find a seed that exposes it, and renew the sum."""
    games = [Trial(seed).sample.data for seed, _ in EXPOSED.values()]
    played = [{key: part for key, part in game.items() if key not in ("claims", "actions")} for game in games]
    assert zlib.crc32(repr(played).encode()) == 1250702426


def test_the_quick_seeds_get_every_comparison():
    assert {name for trial in QUICK for name in Trial(**trial).comparisons} == set(COMPARISONS) - {"contests"}
