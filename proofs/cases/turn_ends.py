"""That each turn can end: from each case, some ways lead out, whichever way the splits go."""

from collections import defaultdict

from .turns import Case, Turns


def cases_of_turns_that_end(turns: Turns) -> int | None:
    """How many cases there are, if each can end its turn."""
    roots = [turns.set_up(), *(turns.turn_of(seat + 1) for seat in range(turns.system.players))]
    pending = list(map(turns.follow, roots))
    waiting_for: dict[Case, int] = {}
    parents: defaultdict[Case, list[Case]] = defaultdict(list)
    while pending:
        if (case := pending.pop()) not in waiting_for:
            following = list(map(turns.follow, case.ways))
            waiting_for[case] = 1 if case.kind in ("pick", "lost") else len(following)
            pending += following
            for child in following:
                parents[child].append(case)
    ending = [case for case, count in waiting_for.items() if not count]
    for case in ending:
        for parent in parents[case]:
            waiting_for[parent] -= 1
            if not waiting_for[parent]:
                ending.append(parent)
    return len(ending) if len(ending) == len(waiting_for) else None
