"""Properties of whole games, on boards, decks and readings that Hypothesis makes up."""

import tomllib
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

from boardproof.model.load import parse_game
from boardproof.model.trace import start
from support.generate import games
from support.match import Match, declared_readings, shipped_data, shipped_game
from support.toml_text import toml_text

QUICK = settings(
    derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)
LUCK = st.randoms(use_true_random=True)
ANY_READING = {
    "overshoot": ["stay", "win", "bounce"],
    "before_start": ["stop", "stay"],
    "backward": ["act", "rest"],
    "chain": ["act", "rest"],
    "occupied": ["bump", "share", "send_home", "swap", "return"],
    "occupied_when": ["at_rest", "every_landing", "first_landing"],
    "bumped": ["act", "rest"],
}


@st.composite
def races(draw, ladders=True, setbacks=True, **allowed):
    """A track with jumps and back-two spaces, and a deck. No jump ends on the goal."""
    goal = draw(st.integers(6, 20))
    special = draw(st.lists(st.integers(1, goal - 2), unique=True, max_size=6))
    origins, back_two = special[::2], special[1::2] if setbacks else []
    jumps = {}
    for origin in origins:
        targets = [*(range(origin) if setbacks else ()), *(range(origin + 1, goal) if ladders else ())]
        jumps[str(origin)] = draw(st.sampled_from(targets))
    values = st.sampled_from(["1", "2", "3", "4", "5", "7", *(["-1", "-3"] if setbacks else [])])
    return {
        "format": 1,
        "name": "Race",
        "players": draw(st.integers(2, 4)),
        "board": {"track": [0, goal], "jumps": jumps},
        "decks": {"deck": {"cards": draw(st.dictionaries(values, st.integers(1, 3), min_size=2))}},
        "spaces": {"setback": {"at": back_two, "do": "move(-2)"}} if back_two else {},
        "turn": {"do": "move(draw(deck))"},
        "rules": {
            name: draw(st.sampled_from(readings)) for name, readings in (ANY_READING | allowed).items()
        },
    }


def pauses(run, luck, most_turns=60):
    """Yields a copy of the run after the set-up and after each turn, with that turn's inputs."""
    for _ in range(most_turns + 1):
        inputs = []
        while run.need and len(inputs) < 100:
            inputs += luck.choices(list(run.need.options), run.need.options.values())
            run.give(inputs[-1])
        yield run.fork(), inputs
        if run.status != "between":
            return
        run.begin_turn()


def play(data, luck, most_turns=60):
    return list(pauses(start(parse_game(toml_text(data)), data["players"]), luck, most_turns))


def shares_a_space(data, luck):
    crowds = (Counter(run.positions) for run, _ in play(data, luck) if run.status == "between")
    return any(pieces > 1 and space != 0 for crowd in crowds for space, pieces in crowd.items())


def wins_inexactly(data, luck):
    (before, _), (after, (card,)) = play(data, luck)[-2:]
    return after.status == "ended" and before.positions[before.player - 1] + card != data["board"]["track"][1]


def has_an_endless_turn(data, luck):
    return play(data, luck)[-1][0].status == "endless"


@QUICK
@given(
    races(occupied=["bump", "bump", "send_home", "return"], occupied_when=["at_rest", "every_landing"]), LUCK
)
def test_no_two_pieces_share_a_space_after_bumping(data, luck):
    assert not shares_a_space(data, luck)


@QUICK
@given(races(overshoot=["stay", "bounce"]), LUCK)
def test_only_the_exact_count_wins(data, luck):
    assert not wins_inexactly(data, luck)


@QUICK
@given(races(overshoot=["stay"]), LUCK)
def test_too_high_a_card_moves_nobody(data, luck):
    for (before, _), (after, (card,)) in pairwise(play(data, luck)):
        if before.positions[before.player - 1] + card > data["board"]["track"][1]:
            assert after.positions == before.positions


@QUICK
@given(races(ladders=False), LUCK)
def test_every_turn_ends_where_spaces_only_send_pieces_back(data, luck):
    assert not has_an_endless_turn(data, luck)


@QUICK
@given(races(setbacks=False, overshoot=["win"], occupied=["share"]), LUCK)
def test_a_game_that_only_goes_forward_ends_in_time(data, luck):
    assert play(data, luck, data["players"] * data["board"]["track"][1])[-1][0].status == "ended"


@pytest.mark.parametrize(
    ("fault", "boards"),
    [
        (shares_a_space, races(occupied=["bump"], occupied_when=["first_landing"])),
        (wins_inexactly, races(overshoot=["win"])),
        (has_an_endless_turn, races(occupied=["bump"], chain=["act"], bumped=["act"])),
    ],
)
def test_each_property_fails_once_its_premise_is_dropped(fault, boards):
    search = settings(QUICK, max_examples=400, phases=["generate"])
    assert find(st.tuples(boards, LUCK), lambda case: fault(*case), settings=search)


def assert_conserved(game, run, luck):
    expected = {
        kind: n for items in game.items.values() for kind, n in zip(items.kinds, items.supply, strict=True)
    }
    expected |= {card.label: card.count for deck in game.decks.values() for card in deck.faces}
    for paused, _ in pauses(run, luck):
        found = Counter()
        for (variable, *index), count in paused.snapshot().items():
            if variable.startswith(("held.", "supply.", "pile.", "discards.")):
                found[index[-1]] += count
        assert paused.status != "between" or found == expected


@QUICK
@given(games(most=200).filter(lambda sample: sample.book.items or sample.book.decks), LUCK)
def test_items_and_cards_are_conserved_in_generated_games(sample, luck):
    game = parse_game(sample.text)
    assert_conserved(game, start(game, sample.players, sample.random_readings(luck)), luck)


@pytest.mark.parametrize("name", ["uncle-wiggily", "uglydolls", "daniel-tiger"])
@settings(QUICK, max_examples=8)
@given(players=st.integers(2, 4), luck=LUCK)
def test_items_and_cards_are_conserved_in_the_rulebooks(name, players, luck):
    assert_conserved(
        shipped_game(name), start(shipped_game(name), players, declared_readings(name, luck)), luck
    )


@settings(QUICK, max_examples=15)
@given(
    setbacks=st.lists(
        st.integers(1, 99).filter(lambda space: space != 58), unique=True, min_size=5, max_size=30
    ),
    cards=st.dictionaries(st.integers(-5, 20).filter(bool).map(str), st.integers(1, 4), min_size=3),
    players=st.integers(2, 4),
    luck=LUCK,
)
def test_wiggily_agrees_with_its_reference_on_any_setbacks_and_cards(setbacks, cards, players, luck):
    data = tomllib.loads(toml_text(shipped_data("uncle-wiggily")))
    data["spaces"]["setback"]["at"], data["decks"]["verses"]["cards"] = setbacks, cards
    readings, game = declared_readings("uncle-wiggily", luck), parse_game(toml_text(data))
    assert Match("uncle-wiggily", players, readings, luck.randrange(1000), game, data).play(100).inputs
