"""What must be unsatisfiable for a proof to stand. Whatever finds a proof, this decides that it is one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...model.native.marks import Mark
from ...model.system import Consult, Event, Fault, Pick, Step
from ...model.terms import Term
from .encode import Block, Cells, Encoding, Point
from .formula import Formula
from .targets import Always, Never

# Lemmas by cut. Each layer of an invariant is inductive, given the layers before it.
Layer = Mapping[int, tuple[Term, ...]]
NO_LIMIT = Never(Mark("status", "limit"))


@dataclass(frozen=True)
class Obligation:
    says: str
    formulas: tuple[Formula, ...]

    @property
    def is_trivial(self) -> bool:
        return 0 in self.formulas


def assumed(encoding: Encoding, layers: Sequence[Layer], cut: int, cells: Cells) -> list[Formula]:
    return [encoding.value(lemma, cells) for layer in layers for lemma in layer.get(cut, ())]


def for_invariant(encoding: Encoding, layers: Sequence[Layer]) -> Iterator[Obligation]:
    """That the last layer holds after the set-up, and that every block keeps it."""
    formulas = encoding.formulas
    for cut in encoding.cuts:
        block = encoding.block(cut)
        before = assumed(encoding, layers, cut, block.before)
        known, breaches = set(before), []
        for to, point in block.arrivals.items():
            after = [
                formula for formula in assumed(encoding, layers[-1:], to, point.cells) if formula not in known
            ]
            breaches.append(formulas.all_of((point.reached, formulas.negate(formulas.all_of(after)))))
        yield Obligation(f"the block at step {cut} keeps the invariant", (*before, formulas.any_of(breaches)))


def for_safety(encoding: Encoding, layers: Sequence[Layer], target: Always | Never) -> Iterator[Obligation]:
    system, formulas = encoding.system, encoding.formulas
    if isinstance(target, Always):
        for cut in (system.boundary, system.end):
            cells = encoding.any_state(cut)
            before = assumed(encoding, layers, cut, cells)
            rest = [term for term in target.terms if not any(term in layer.get(cut, ()) for layer in layers)]
            yield Obligation(
                f"the invariant at step {cut} implies the claim",
                (*before, formulas.negate(encoding.all_hold(rest, cells))),
            )
        return
    for cut in encoding.cuts:
        block = encoding.block(cut)
        before = assumed(encoding, layers, cut, block.before)
        yield Obligation(
            f"the block at step {cut} avoids {target.mark.kind}", (*before, hits(encoding, block, target))
        )


def hits(encoding: Encoding, block: Block, target: Never) -> Formula:
    formulas, found = encoding.formulas, []
    for number, point in block.visits.items():
        is_hit = _is_hit(encoding, encoding.system.steps[number], point, target.mark)
        if target.mark == Mark("status", "stuck") and number in block.offers:
            is_hit = formulas.negate(formulas.any_of(is_open for _, is_open in block.offers[number].options))
        if is_hit != 0:
            excused = encoding.value(target.unless, point.cells)
            found.append(formulas.all_of((point.reached, is_hit, formulas.negate(excused))))
    return formulas.any_of(found)


def _is_hit(encoding: Encoding, step: Step, point: Point, mark: Mark) -> Formula:
    if mark.kind == "status":
        if mark.about not in ("halted", "limit", "stuck"):
            raise ValueError(f"{mark} is no step's doing")
        return int(isinstance(step, Fault) and mark.about == ("halted" if step.kind == "range" else "limit"))
    if mark.kind == "question":
        return int(isinstance(step, Consult) and step.question == mark.about)
    if mark.kind not in ("rule", "land", "spare_steps"):
        raise ValueError(f"{mark} is no step's doing")
    if isinstance(step, Pick) or not isinstance(step, Event) or step.kind != mark.kind:
        return 0
    if mark.kind != "land":
        return int(step.about == mark.about)
    space = next(detail for detail in step.details if detail.name == "space")
    wanted = space.sort.first + space.sort.labels.index(mark.about)
    return encoding.formulas.eq(encoding.value(space.value, point.cells), wanted)
