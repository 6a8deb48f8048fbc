"""What must be unsatisfiable for a safety proof to stand, whatever has found it.

Soundness: the set-up's block starts from the initial state and assumes nothing, and each other block assumes
only the lemmas at its own cut. So by induction on the blocks played, each lemma holds wherever it stands.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...model.native.monitors import Monitor
from ...model.system import Consult, Event, Fault, Step
from ...model.terms import Term
from .encode import Block, Cells, Encoding, Point
from .formula import Formula, cone_of_influence
from .targets import Always, Never

NO_LIMIT, HALT, NO_STEP = (Never(Monitor("status", status)) for status in ("limit", "halted", "stuck"))


@dataclass(frozen=True)
class Layer:
    """Lemmas by cut, which are inductive given the layers before."""

    fine: bool
    lemmas: Mapping[int, tuple[Term, ...]]


@dataclass(frozen=True)
class Obligation:
    says: str
    formulas: tuple[Formula, ...]

    @property
    def is_trivial(self) -> bool:
        return 0 in self.formulas


def obligation(says: str, facts: Iterable[Formula], *goals: Formula) -> Obligation:
    return Obligation(says, (*cone_of_influence(goals, facts), *goals))


def lemmas_at(layers: Sequence[Layer], cut: int) -> list[Term]:
    return [lemma for layer in layers for lemma in layer.lemmas.get(cut, ())]


def assumed(encoding: Encoding, layers: Sequence[Layer], cut: int, cells: Cells) -> list[Formula]:
    return [encoding.lemma(lemma, cells) for lemma in lemmas_at(layers, cut)]


def for_invariant(encoding: Encoding, layers: Sequence[Layer]) -> Iterator[Obligation]:
    """That the last layer holds after the set-up, and that every block keeps it."""
    formulas, layer = encoding.formulas, layers[-1]
    places = {*encoding.cuts[1:], encoding.system.end}
    if layer.fine != encoding.fine or not layer.lemmas.keys() <= places:
        raise ValueError("the lemmas stand at steps that are no cuts")
    for cut, block in [(at, case) for at in encoding.cuts for case in encoding.cases(at)]:
        before = assumed(encoding, layers, cut, block.before)
        known, breaches = set(before), []
        for to, point in block.arrivals.items():
            after = [each for each in assumed(encoding, [layer], to, point.cells) if each not in known]
            breaches.append(formulas.all_of((point.reached, formulas.negate(formulas.all_of(after)))))
        yield obligation(f"the block at step {cut} keeps the invariant", before, formulas.any_of(breaches))


def for_always(encoding: Encoding, layers: Sequence[Layer], target: Always) -> Iterator[Obligation]:
    formulas = encoding.formulas
    for cut in (encoding.system.boundary, encoding.system.end):
        cells = encoding.state_at(cut)
        before = assumed(encoding, layers, cut, cells)
        broken = formulas.negate(encoding.all_hold(target.terms, cells))
        yield obligation(f"the invariant at step {cut} implies the claim", before, broken)


def for_never(
    encoding: Encoding, layers: Sequence[Layer], target: Never, steps: Collection[int], cut: int
) -> Obligation:
    """That the block at this cut hits the mark at none of these steps."""
    block = encoding.block(cut)
    says = f"the block at step {cut} avoids {target.mark.kind} {target.mark.about}".rstrip()
    hit = encoding.formulas.any_of(hits(encoding, block, target, steps).values())
    return obligation(says, assumed(encoding, layers, cut, block.before) if hit != 0 else (), hit)


def hits(encoding: Encoding, block: Block, target: Never, steps: Collection[int]) -> dict[int, Formula]:
    """For each of these steps that can hit the mark in this block, the condition under which it does."""
    formulas, found = encoding.formulas, {}
    for number, point in block.visits.items():
        if number not in steps:
            continue
        is_hit = _is_hit(encoding, encoding.system.steps[number], point, target.mark)
        if target.mark == Monitor("status", "stuck") and number in block.offers:
            is_hit = formulas.negate(formulas.any_of(is_open for _, is_open in block.offers[number].options))
        if is_hit != 0:
            excused = encoding.value(target.unless, point.cells)
            found[number] = formulas.all_of((point.reached, is_hit, formulas.negate(excused)))
    return found


def _is_hit(encoding: Encoding, step: Step, point: Point, mark: Monitor) -> Formula:
    if mark.kind == "status" and mark.about in ("halted", "limit", "stuck"):
        return int(isinstance(step, Fault) and mark.about == ("limit" if step.is_limit else "halted"))
    if mark.kind == "question":
        return int(isinstance(step, Consult) and step.question == mark.about)
    if mark.kind not in ("rule", "land", "spare_steps", "corner"):
        raise ValueError(f"{mark} is no step's doing")
    if not isinstance(step, Event) or step.kind != mark.kind:
        return 0
    if mark.kind != "land":
        return int(step.about == mark.about)
    space = next(detail for detail in step.details if detail.name == "space")
    wanted = space.sort.first + space.sort.labels.index(mark.about)
    return encoding.formulas.eq(encoding.value(space.value, point.cells), wanted)
