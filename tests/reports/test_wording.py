import tomllib
from dataclasses import replace

import pytest

from boardproof.model.trace import replay
from boardproof.proofs.jobs import Settings
from boardproof.proofs.questions import examine
from boardproof.proofs.results import Breach, IdleRule, OtherBoard
from boardproof.reports.formats.documents import check_rows, odds_rows, question_rows
from boardproof.reports.terminal.claims import check_lines
from boardproof.reports.terminal.odds import odds_lines
from boardproof.reports.terminal.questions import question_lines
from boardproof.reports.terminal.trace import trace_lines
from boardproof.reports.wording.claims import rules_out
from boardproof.reports.wording.odds import CountOdds, OddsStory
from boardproof.reports.wording.parting import parting
from boardproof.reports.wording.phrases import percent
from boardproof.reports.wording.questions import settling_line
from support import results
from support.results import claim
from support.small_games import LADDERS, TALLY, TOWN, WHIRLPOOL, small

GAME = small(LADDERS)
BUMP = replay(GAME, 2, {}, [3, 3])


def screen(*claims, idle=(), strict=False):
    return "\n".join(check_lines(GAME, claims, idle, [], strict=strict, named=False))


def test_player_counts_that_agree_are_told_once():
    text = screen(claim(2), claim(3), claim(4, verdict="unknown", all_readings="unknown"))
    assert "ok       in_range: proved for 2 or 3 players" in text
    assert "UNKNOWN  in_range: unknown for 4 players" in text
    assert "3 verdicts under the default readings: 2 as expected, 1 undecided." in text


def test_a_failure_names_its_clause_and_shows_its_game():
    text = screen(claim(verdict="refuted", all_readings="refuted", detail="`here < 3` is false", trace=BUMP))
    assert "FAILED   in_range: refuted for 2 players (expected to hold)" in text
    assert "`here < 3` is false" in text
    assert "[Player 1: 3 -> 2; Player 2: 0 -> 3]" in text


def test_only_the_rulebook_s_own_claims_rule_a_reading_out():
    broken = {"all_readings": "refuted", "breaches": (Breach({"overshoot": "win"}, BUMP),)}
    assert "rules that reading out" in screen(claim(id="exact_finish", **broken))
    assert "rules that reading out" not in screen(claim(id="turn_ends", **broken))
    assert "rules that reading out" not in screen(claim(id="exact_finish", expect="either", **broken))
    assert "FAILED" not in screen(claim(**broken))
    assert "FAILED" in screen(claim(**broken), strict=True)


def test_a_claim_of_the_file_s_own_is_the_rulebook_s_only_with_a_source():
    text = LADDERS + '[claims.low]\nalways = "here < 12"\n'
    assert not rules_out(small(text), claim(id="low"))
    assert rules_out(small(text + 'source = "Moving"'), claim(id="low"))


def test_what_a_proof_is_worth():
    whirlpool = small(WHIRLPOOL)
    other = OtherBoard(whirlpool, "1 and 3 jump to each other", replay(whirlpool, 1, {}, [1]))
    text = screen(
        claim(id="a", any_board=255),
        claim(id="b", rests_on=("spaces.mud",), other_board=other),
        claim(id="c", vacuous="here == 4"),
        idle=[IdleRule("spaces.mud:12", 12, players, "search") for players in (2, 3)],
    )
    assert "any board of up to 255 spaces, so it rests on nothing assumed" in text
    assert "It rests on what is assumed of the mud space." in text
    assert "NOT the real board: 1 and 3 jump to each other." in text
    assert "its premise never occurs: here == 4." in text
    assert "A branch of the mud space (line 12), with 2 or 3 players." in text
    assert "spaces.mud: The box shows no mud." in text


def test_a_long_game_loses_its_middle():
    lines = trace_lines(small(TALLY), replay(small(TALLY), 2, {}, [1, 0, *[0] * 40]), most=6)
    assert [line.split()[0] for line in lines] == ["Set-up:", "1.", "2.", "...", "37.", "38.", "39.", "40."]
    assert "34 turns left out" in lines[3]


@pytest.mark.parametrize(
    ("loop_from", "shown"),
    [
        (20, "1. 2. ... 19. 20. ... 39. 40."),
        (3, "1. 2. 3. 4. ... 39. 40."),
        (37, "1. 2. ... 37. 38. 39. 40."),
    ],
)
def test_a_long_game_keeps_the_turns_that_lead_into_its_loop(loop_from, shown):
    trace = replace(replay(small(TALLY), 2, {}, [1, 0, *[0] * 40]), loop_from=loop_from)
    assert [line.split()[0] for line in trace_lines(small(TALLY), trace, most=6)[1:-1]] == shown.split()


def test_a_question_shows_no_difference_that_is_within_noise():
    text = "\n".join(question_lines(GAME, [results.question(GAME, "overshoot")]))
    assert "Player 1 +3.1" in text
    assert "-0.8" not in text
    assert "+0.4" not in text
    assert "Only the standard questions and those that the game file declares were examined." in text


@pytest.mark.parametrize(("gap", "advantage"), [(0.01, None), (0.05, (1, 2))])
def test_a_seat_has_an_advantage_only_beyond_noise(gap, advantage):
    win = (0.5 + gap, 0.5 - gap)
    odds = replace(results.odds(GAME), win=win, win_intervals=tuple((p - 0.009, p + 0.009) for p in win))
    assert OddsStory(odds).advantage == advantage


def test_sampled_odds_do_not_call_an_unseen_end_impossible():
    odds = replace(results.odds(GAME), method="sampled", games=500, endless_interval=(0, 0.0076))
    text = "\n".join(odds_lines(GAME, [CountOdds(odds.players, odds)]))
    assert "not seen  (at most 0.76%)" in text
    assert "sampled from 500 games" in text


def test_a_chance_is_never_rounded_to_nothing_or_to_certainty():
    assert list(map(percent, (0, 1e-5, 0.1234, 0.99999, 1))) == [
        "0%",
        "under 0.1%",
        "12.3%",
        "over 99.9%",
        "100%",
    ]


def test_a_witness_may_part_in_the_options_offered():
    game = small(TOWN)
    (result,) = (each for each in examine(game, 2, Settings(), weigh=False) if each.id == "u_turn")
    offer, end = parting(result.witness)
    assert ("home" in offer.before, "home" in offer.after) == (False, True)
    assert (end.what, end.after) == ("Player 1's space", "home")


def test_the_line_to_paste_settles_the_question():
    text = LADDERS.replace('do = "move(-3)"', 'do = "move(-3)"\nrules = { chain = ["act", "rest"] }')
    line = settling_line("mud.chain", "rest")
    assert tomllib.loads(line) == {"mud.chain": "rest"}
    assert small(text + line).questions["mud.chain"].readings == ("rest",)


def test_json_rows_have_the_promised_keys_and_empty_values():
    (row,) = check_rows(GAME, [claim()], [], [], strict=False)["claims"]
    assert (row["fails_under"], row["rests_on"], row["trace"]) == ({}, [], None)
    assert {"id", "players", "verdict", "expect", "method", "all_readings"} <= row.keys()
    (row,) = question_rows(GAME, [results.question(GAME, "overshoot")])["questions"]
    assert (row["origin"], row["status"], row["only_if"]) == ("declared", "matters", {})
    assert [trace["rules"]["overshoot"] for trace in row["witness"]["traces"]] == ["stay", "win"]
    (row,) = odds_rows([results.odds(GAME)])["odds"]
    assert [row[key] for key in ("method", "win", "nobody", "endless", "turns")] == [
        "exact",
        [0.5, 0.5],
        0,
        0,
        3.625,
    ]
