"""Shows that something can happen under every combination of readings, with one game for many of them."""

from collections.abc import Sequence

from ...model.game import Readings
from ..search.aims import Aim
from ..search.blanks import BLANK, rough_graphs
from ..search.sampling import Sample
from ..search.sightings import Sighting, questions_read
from ..search.survey import Survey
from .exhaustive import survey_case
from .inquiry import Inquiry

_TURNS, _ROUGH_STATES, _STATES = 10_000, 400_000, 50_000
_MOST_SEARCHES = 40


def cover(inquiry: Inquiry) -> None:
    """Readings are blank at first. Where no game does without a question, each of its readings gets a search."""
    claims = [c for c in inquiry.at_stake({}) if c.reaches and inquiry.verdict(c, inquiry.default) == "proved"]
    aims = [aim for claim in claims for aim in claim.aims]
    pending: list[tuple[Readings, list[Aim]]] = [({}, aims)] if aims else []
    games = dict.fromkeys(aims, 0)
    for _ in range(_MOST_SEARCHES):
        if not pending or inquiry.settings.expired:
            break
        fixed, wanted = pending.pop()
        wanted = [aim for aim in wanted if aim in games]
        found, question = _search(inquiry, fixed, wanted)
        inquiry.case(fixed).see(found)
        games |= {aim: games[aim] + 1 for aim in found}
        if (left := [aim for aim in wanted if aim not in found]) and question:
            pending += [({**fixed, question: r}, left) for r in reversed(inquiry.system.readings[question])]
        elif left:
            survey_case(inquiry, inquiry.case(fixed), left, _STATES)
            inquiry.unmet.append((inquiry.case(fixed), left))
            games = {aim: count for aim, count in games.items() if aim not in left}
        at_stake = {aim for claim in claims if not inquiry.breaches(claim) for aim in claim.aims}
        games = {aim: count for aim, count in games.items() if aim in at_stake}
    unfinished = {aim for _, wanted in pending for aim in wanted}
    for aim in games.keys() - unfinished:
        inquiry.always[aim] = "a search, for games that between them are legal under each combination"


def _search(inquiry: Inquiry, fixed: Readings, aims: Sequence[Aim]) -> tuple[dict[Aim, Sighting], str | None]:
    """Games that need no reading but the fixed ones; and the question that most seems to bar the rest."""
    machine, system = inquiry.machine, inquiry.system
    if not aims or (read := sorted(questions_read(aims, system) - fixed.keys())):
        return {}, read[0] if aims else None
    readings = {**dict.fromkeys(system.readings, BLANK), **fixed}
    found = Sample(machine, readings, inquiry.settings.seed, _TURNS, has_blanks=True).sightings(aims)
    depths: dict[str, int] = {}
    graphs = rough_graphs(machine, readings, _ROUGH_STATES)
    while (left := [aim for aim in aims if aim not in found]) and (graph := next(graphs, None)):
        found |= Survey(graph, "a search guided by one player's progress", is_rough=True).sightings(left)
        for mark, edge in graph.first_hits.items():
            if mark.kind == "question" and mark.about not in fixed:
                depths.setdefault(str(mark.about), graph.path_through(edge).turns)
    return found, max(depths, key=depths.__getitem__, default=None)
