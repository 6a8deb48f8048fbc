"""Walks the package's interpreter and the brute-force machine through a game's states, side by side."""

from boardproof.model.trace import start

from .brute import Machine
from .brute.explore import successors


class Disagreement(AssertionError):
    pass


class PastALimit(Exception):
    """The interpreter has given up, at a limit of boardproof's own."""


def expect_same(what, interpreter, other, inputs):
    if interpreter != other:
        raise Disagreement(f"{what}: the interpreter has {interpreter}, against {other}, after {inputs}")


def asked(need):
    return need and (need.kind, need.name, need.who, dict(need.options))


def explore_beside_brute_force(game, book, players, readings, most=3000):
    """Compares the two in every state, nearest first, up to `most` states. Gives the number compared."""
    first = Machine(book, players, readings)
    pairs, seen = [(start(game, players, readings), first, [])], {first.key()}
    for run, machine, inputs in pairs:
        _compare(run, machine, inputs)
        # A state met again is still compared above, since the interpreter may have come out elsewhere.
        if machine is not first and (machine.key() in seen or len(seen) >= most):
            continue
        seen.add(machine.key())
        for label, following in successors(machine):
            twin = run.fork()
            twin.begin_turn() if label is None else twin.give(label)
            pairs.append((twin, following, [*inputs, "|" if label is None else label]))
    return len(seen)


def play_beside_brute_force(game, book, players, readings, rng, most=250):
    """Random games, for `most` steps in all."""
    run = None
    for _ in range(most):
        if not run or run.status not in ("between", "input"):
            run, machine, inputs = start(game, players, readings), Machine(book, players, readings), []
        else:
            inputs.append(rng.choice(list(run.need.options)) if run.need else "|")
            for side in (run, machine):
                side.give(inputs[-1]) if side.need else side.begin_turn()
        _compare(run, machine, inputs)


def _compare(run, machine, inputs):
    if run.status == "limit":
        raise PastALimit(inputs)
    expect_same("the pause", (run.status, asked(run.need)), (machine.status, asked(machine.need)), inputs)
    if run.status in ("between", "ended"):
        state = {key: value for key, value in run.snapshot().items() if _is_compared(key, run.status)}
        other = {key: value for key, value in machine.state.items() if _is_compared(key, run.status)}
        differing = {key for key in state | other if state.get(key, 0) != other.get(key, 0)}
        expect_same(
            "the state", *({key: side.get(key) for key in differing} for side in (state, other)), inputs
        )


def _is_compared(key, status):
    """A card whose `do` ends the game need not reach the discards. Each side keeps history in its own way."""
    return not key[0].startswith("history." if status == "between" else ("history.", "discards."))
