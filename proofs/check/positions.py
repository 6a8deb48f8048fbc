"""An example's position: laid out on a run, and sought in real games as a `reachable` claim."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from ...model.board import Label
from ...model.citations import Example, StateKey
from ...model.game import ClaimTable, Code, Game, Money, Source
from ...model.interpret import Run
from ...model.routes import itineraries
from ...model.system import AT, TURN, Kind
from ...model.trace import Trace
from ..jobs import Settings
from . import check_jobs

_STOCKS = {Kind.HELD: Kind.SUPPLY, Kind.HAND: Kind.PILE}
_BANK = (Kind.COUNTER.of("bank"),)


def lay_out(game: Game, run: Run, example: Example) -> str:
    """Between turns. Items come from the supply, cards from the pile, and money from the bank.

    Says why not, if it cannot be done.
    """
    system = run.system
    slots: dict[StateKey, int] = {
        (name, *index): slot
        for name, variable in system.variables.items()
        if variable.role == "state"
        for index, slot in zip(product(*(a.labels for a in variable.axes)), system.slots(name), strict=True)
    }
    cells = _cells(game, system.players, example)
    for key, label in sorted(
        cells.items(), key=lambda cell: cell[0] == _BANK
    ):  # a stated bank has the last word
        variable = system.variables[str(key[0])]
        sort = variable.sorts_by_seat[int(key[1]) - 1] if variable.sorts_by_seat[1:] else variable.sort
        if sort.labels and label not in sort.labels:
            return f"space {label} is not on that piece's route"
        value = sort.first + sort.labels.index(label) if sort.labels else int(label)
        if stock := _STOCKS.get(variable.kind):
            run.values[slots[stock.of(variable.table), key[-1]]] -= value - run.values[slots[key]]
        if (
            game.money
            and game.money.total
            and (variable.kind, variable.table) == (Kind.COUNTER, game.money.name)
        ):
            run.values[slots[_BANK]] -= value - run.values[slots[key]]
        run.values[slots[key]] = value
    if game.money and game.money.total and not 0 <= run.values[slots[_BANK]] == _left_over(game.money, run):
        return (
            f"the players and the bank do not hold the {game.money.total} of {game.money.name} that there is"
        )
    if run.snapshot().get((Kind.OUT, example.next_player)):
        return f"the set-up has put player {example.next_player} out"
    for deck in game.decks.values():
        _deal_otherwise(run, deck, {key: slot for key, slot in slots.items() if key not in cells})
    is_short = any(left < 0 for supply in system.of_kind(Kind.SUPPLY) for left in run.read(supply.name))
    return "the set-up leaves too few items in the supply" * is_short


def _deal_otherwise(run: Run, deck: Source, unstated: Mapping[StateKey, int]) -> None:
    """A card that the set-up happened to put elsewhere is exchanged for one from the pile."""
    values, elsewhere = run.values, (Kind.HAND.of(deck.name), Kind.DISCARDS.of(deck.name))
    pile = {card.label: unstated[Kind.PILE.of(deck.name), card.label] for card in deck.faces}
    for (name, *owner, card), slot in ((key, slot) for key, slot in unstated.items() if key[0] in elsewhere):
        while values[pile[card]] < 0 < values[slot]:
            values[slot] -= 1
            values[pile[card]] += 1
            for other in [label for label in pile if values[pile[label]] > 0][:1]:
                values[pile[other]] -= 1
                values[unstated[name, *owner, other]] += 1


def _left_over(money: Money, run: Run) -> int:
    return (money.total or 0) - sum(run.read(Kind.COUNTER.of(money.name)))


def reaching(
    game: Game, players: int, examples: Sequence[Example], settings: Settings
) -> Iterator[tuple[bool | None, Trace | None]]:
    """Whether some game comes to all that each position states, and such a game.

    A condition may ask for less than its position, so each game is held against the position itself.
    """
    conditions = [" and ".join(_conditions(game, players, example)) for example in examples]
    ids = {condition: f"position_{n}" for n, condition in enumerate(dict.fromkeys(conditions))}
    claims = {
        name: ClaimTable(path=f"claims.{name}", line=1, id=name, reachable=Code(condition, (1,)))
        for condition, name in ids.items()
    }
    (job,) = check_jobs(replace(game, claims=claims).settle(game.defaults), players, settings, list(claims))
    results = {claim.id: claim for claim in job().claims}
    for example, condition in zip(examples, conditions, strict=True):
        claim = results[ids[condition]]
        if claim.trace and _cells(game, players, example).items() <= claim.trace.last.state.items():
            yield True, claim.trace
        else:
            yield False if claim.verdict == "refuted" else None, None


def _cells(game: Game, players: int, example: Example) -> dict[StateKey, Label]:
    cells = {**example.position, (TURN,): example.next_player}
    for (table, seat), spaces in _pieces(game, players, example):
        cells |= {
            (Kind.PIECES.of(table), *[seat] * bool(seat), n): space for n, space in enumerate(spaces, 1)
        }
    return cells


def _pieces(game: Game, players: int, example: Example) -> Iterator[tuple[tuple[str, int], list[Label]]]:
    """All of each table and seat that is named, in the order that a state has them."""
    routes = itineraries(game.board.layout, players) if game.board and example.pieces else ()
    for (table, seat), spaces in example.pieces.items():
        route = routes[seat]
        waiting = [route.spaces[route.start - route.first]] * (game.pieces[table].count - len(spaces))
        places = {space: route.places.get(space, 0) for space in (*spaces, *waiting)}
        yield (table, seat), sorted([*spaces, *waiting], key=places.__getitem__)


def _conditions(game: Game, players: int, example: Example) -> Iterator[str]:
    """A game's own names may hide `next_player`, which then goes unasked."""
    named = (game.params, game.counters, game.items, game.actions, game.dice, game.decks, game.spaces)
    yield (
        "True" if any("next_player" in names for names in named) else f"next_player == {example.next_player}"
    )
    for (table, seat), spaces in _pieces(game, players, example):
        for space, count in Counter(spaces).items():
            if game.has_one_piece_each:
                yield _of_seat(seat, f"p_.at == {space!r}")
            else:
                test = f"sum(x_.at == {space!r} for x_ in {'p_.' * bool(seat)}{table}) == {count}"
                yield _of_seat(seat, test) if seat else test
    counters = {Kind.COUNTER.of(name): counter for name, counter in game.counters.items()}
    items = {Kind.HELD.of(name) for name in game.items}
    decks = {Kind.HAND.of(name): name for name in game.decks}
    for (name, *index), value in example.position.items():
        if name == AT:
            yield _of_seat(index[0], f"p_.at == {value!r}")
        elif name in items:
            yield f"count({index[1]!r}, who={index[0]}) == {value}"
        elif name in decks:
            yield f"copies({decks[str(name)]}, {index[1]!r}, who={index[0]}) == {value}"
        else:
            counter = counters[str(name)]
            key = next((f"[{key!r}]" for key in counter.keys if str(key) == index[-1]), "")
            test = f"{counter.name}{key} == {value}"
            yield test if counter.shared else _of_seat(index[0], f"p_.{test}")


def _of_seat(seat: Label, test: str) -> str:
    return f"any(p_ == {seat} and {test} for p_ in players)"
