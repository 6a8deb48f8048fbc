"""The open points of the three rulebooks. The published reports hold every player count."""

from functools import cache

import pytest

from boardproof.model import load_game
from boardproof.proofs.jobs import Settings
from boardproof.proofs.questions import examine, ranked
from boardproof.reports.pages.report import report_files
from boardproof.reports.wording.results import GameResults
from support.results import odds

PLAYERS = {"uncle-wiggily": 4, "uglydolls": 2, "daniel-tiger": 2}
MATTERING = {
    "uncle-wiggily": "occupied_when backward before_start bump_again hole_after_bump",
    "uglydolls": """overshoot duplicate full_pocket full_hand empty_supply nobody_to_rob goody_tie tie
        button_portal goal_standing early_portal spin_again_stop gauntlet_stop u_turn dead_end pipes chain
        stolen_goody spin_again_pipe swap_partner bounce_space after_stop early_goal""",
    "daniel-tiger": """fill_and_finish gift_goes_by empty_deck nobody_to_give_to goal_standing ahead card_move
        dead_end early_finish full_backpack forks occupied occupied_when bounce_space""",
}
OTHER_POINTS = {
    "uncle-wiggily": ["`chain`", "Shared start"],
    "uglydolls": [],
    "daniel-tiger": ["Parents veto", "Skipped setup step"],
}


@cache
def results(name):
    found = examine(load_game(name), PLAYERS[name], Settings(), weigh=name != "daniel-tiger")
    return {each.id: each for each in ranked(found)}


@pytest.mark.parametrize("name", PLAYERS)
def test_every_open_point_is_decided_and_reported(name):
    found = results(name)
    assert {q for q, each in found.items() if each.status != "harmless"} == set(MATTERING[name].split())
    assert all(each.witness for each in found.values() if each.status != "harmless")
    game, players = load_game(name), PLAYERS[name]
    analysis = GameResults(game, (players,), questions=tuple(found.values()), odds=(odds(game, players),))
    text = report_files(analysis, name, None)[f"{name}.md"]
    points = [*(f"`{question}`" for question in MATTERING[name].split()), *OTHER_POINTS[name]]
    assert [point for point in points if point not in text] == []


def test_the_portal_has_a_whole_game_as_its_witness():
    portal = results("uglydolls")["overshoot"]
    won, passed = portal.witness.traces
    assert (portal.id, portal.only_if, passed.winners) == ("overshoot", {}, None)
    assert won.last.positions[won.winners[0] - 1] == "portal"
    assert len(won.turns) <= 12
    assert portal.weight.play == "greedy"
    assert all(
        shift.other_winner.value > 0.2 and shift.turns.interval[0] > 3 for shift in portal.weight.shifts
    )


def test_what_breaks_uglydolls_comes_first_and_its_brief_is_short():
    found = results("uglydolls")
    assert list(found)[:5] == ["pipes", "chain", "overshoot", "duplicate", "full_pocket"]
    assert found["tie"].weight.stakes.value < 0.02
    analysis = GameResults(load_game("uglydolls"), (2,), questions=tuple(found.values()))
    assert len(report_files(analysis, "it", None, brief=True)["it.md"].split()) < 900


def test_only_questions_that_truly_need_another_reading_name_one():
    needs = {q: each.only_if for name in PLAYERS for q, each in results(name).items() if each.only_if}
    assert needs == {
        **{question: {"duplicate": "allow"} for question in ("full_pocket", "full_hand", "empty_supply")},
        "chain": {"pipes": "two_way"},
        "bounce_space": {"dead_end": "turn_round"},
        "occupied_when": {"occupied": "return"},
    }


def test_a_player_who_has_not_learnt_a_reading_is_not_blamed_on_it():
    """Any five goodies are collected sooner than five colours. It takes more games than usual to show."""
    game = load_game("uglydolls")
    game = game.settle({question: r for question, r in game.defaults.items() if question != "duplicate"})
    (result,) = examine(game, PLAYERS["uglydolls"], Settings(effort=2))
    assert result.weight.shifts[0].turns.value < 0


@pytest.mark.parametrize(
    ("question", "share"),
    [("occupied_when", 0.171), ("backward", 0.144), ("before_start", 0.028), ("hole_after_bump", 0.015)],
)
def test_wiggily_changes_winners_as_often_as_a_separate_simulator_found(question, share):
    """That one played 20,000 games of four players."""
    weight = results("uncle-wiggily")[question].weight
    error = (share * (1 - share) * (1 / weight.games + 1 / 20_000)) ** 0.5
    assert weight.shifts[0].other_winner.value == pytest.approx(share, abs=4 * error)
