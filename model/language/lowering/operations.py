"""The primitives that know nothing of a game: arithmetic, comparison, and what Python does with lists."""

from itertools import accumulate
from typing import Literal

from ...system import Cause
from ...terms import (
    FALSE,
    TRUE,
    Const,
    Load,
    Lookup,
    Term,
    add,
    all_of,
    any_of,
    apply,
    eq,
    implies,
    ite,
    le,
    lt,
    negate,
    sub,
    within,
)
from ..errors import CodeError
from ..syntax import LARGEST_NUMBER
from ..types import ScalarType
from .site import PRIMITIVES, Site, primitive
from .values import (
    NO_SYMBOL,
    Member,
    Members,
    NumberOrWord,
    Scalar,
    Value,
    alternatives,
    as_scalar,
    as_term,
    blank,
    equal,
    first_of,
    is_condition,
    listed,
)

LARGEST_LOCAL = LARGEST_NUMBER**2
_MOST_IN_A_RANGE = 10_000

PRIMITIVES.update(
    {
        "add": lambda _, a, b: add(a, b),
        "subtract": lambda _, a, b: sub(a, b),
        "multiply": lambda _, a, b: apply("mul", a, b),
        "less": lambda _, a, b: lt(a, b),
        "at_most": lambda _, a, b: le(a, b),
        "more": lambda _, a, b: lt(b, a),
        "at_least": lambda _, a, b: le(b, a),
        "equal": lambda _, a, b: equal(a, b),
        "not": lambda _, condition: negate(condition),
        "no_symbol": lambda _: NO_SYMBOL,
        "number_as_pair": lambda _, number: NumberOrWord(number, NO_SYMBOL),
        "word_as_pair": lambda _, symbol: NumberOrWord(FALSE, symbol),
        "number_of": lambda _, pair: pair.number,
        "symbol_of": lambda _, pair: pair.symbol,
        "len": lambda _, values: add(*(member.present for member in values.members)),
    }
)


@primitive()
def divide(site: Site, a: Term, b: Term) -> Term:
    return apply("div", a, _divisor(site, b))


@primitive()
def remainder(site: Site, a: Term, b: Term) -> Term:
    return apply("mod", a, _divisor(site, b))


def _divisor(site: Site, term: Term) -> Term:
    term = site.cfg.share(term, "divisor")
    site.require(negate(eq(term, FALSE)), "a number is divided by 0", Cause.DIVISION)
    return term


@primitive("abs")
def magnitude(site: Site, term: Term) -> Term:
    term = site.cfg.share(term, "signed")
    return apply("max", term, sub(FALSE, term))


@primitive()
def truth(site: Site, value: Scalar | Members) -> Term:
    if isinstance(value, NumberOrWord):
        return any_of([site.cfg.truth(value.number), negate(equal(value.symbol, NO_SYMBOL))])
    return value.has_any if isinstance(value, Members) else site.cfg.truth(value)


@primitive()
def bounded(site: Site, value: Value, present: Term = TRUE, *, about: str) -> Value:
    """A local has a limit, or a loop could make its range endless. The clamp is for interval analysis."""
    if isinstance(value, Members):
        members = site.cfg.share(value, about).members
        return Members(
            tuple(Member(bounded(site, m.value, m.present, about=about), m.present) for m in members)
        )
    if isinstance(value, NumberOrWord):
        return NumberOrWord(as_term(bounded(site, value.number, present, about=about)), value.symbol)
    term = as_term(value)
    is_small = isinstance(term, Lookup) or is_condition(term) or (isinstance(term, Load) and bool(term.index))
    if is_small or not site.is_play or max(map(abs, alternatives(term) or [LARGEST_LOCAL])) < LARGEST_LOCAL:
        return term
    term = site.cfg.share(term, about)
    fits = within(term, -LARGEST_LOCAL, LARGEST_LOCAL)
    site.require(implies(present, fits), f"{about} grows without bound", Cause.GROWTH)
    return apply("min", apply("max", term, Const(-LARGEST_LOCAL)), Const(LARGEST_LOCAL))


@primitive("any")
def any_holds(site: Site, values: Members) -> Term:
    return any_of(all_of([present, site.cfg.truth(term)]) for present, term in values.terms)


@primitive("all")
def all_hold(site: Site, values: Members) -> Term:
    return all_of(implies(present, site.cfg.truth(term)) for present, term in values.terms)


@primitive("sum")
def total(site: Site, values: Members) -> Term:
    site.lowering.spend(site, len(values.members))
    return add(*(ite(present, term, FALSE) for present, term in values.terms))


@primitive("min")
def least(site: Site, values: Members, about: tuple[str, int] | None = None) -> Term:
    return _extreme(site, "min", values, about)


@primitive("max")
def greatest(site: Site, values: Members, about: tuple[str, int] | None = None) -> Term:
    return _extreme(site, "max", values, about)


def _extreme(
    site: Site, name: Literal["min", "max"], values: Members, written: tuple[str, int] | None
) -> Term:
    """Of nothing at all it is 0, and play is marked."""
    site.lowering.spend(site, len(values.members))
    if any(member.present != TRUE for member in values.members):
        values = site.cfg.share(values, name)
    numbers = values.terms
    if written:
        site.corner(name, written[1], negate(values.has_any))
    if constants := _in_order(numbers, descending=name == "max"):
        numbers = constants
    certain = next((place for place, (present, _) in enumerate(numbers) if present == TRUE), None)
    some = as_term(first_of([*numbers, (TRUE, FALSE)] if certain is None else numbers[: certain + 1]))
    if constants or len(numbers) < 2:
        return some
    # A member that is present stands in for each that is not, which keeps the result's range narrow.
    if any(present != TRUE for present, _ in numbers):
        some = site.cfg.share(some, name)
    return apply(name, *(ite(present, term, some) for present, term in numbers))


def _in_order(numbers: list[tuple[Term, Term]], descending: bool) -> list[tuple[Term, Term]] | None:
    keys: dict[Term, int] = {term: term.value for _, term in numbers if isinstance(term, Const)}
    is_constant = all(term in keys for _, term in numbers)
    return sorted(numbers, key=lambda each: keys[each[1]], reverse=descending) if is_constant else None


@primitive("range")
def numbers(site: Site, *ends: Term, about: tuple[str, int]) -> Members:
    (text, line), fixed = about, [end.value for end in ends if isinstance(end, Const)]
    if len(fixed) < len(ends):
        raise CodeError("code-type", f"'{text}' needs fixed numbers", "count with a while loop", line)
    if fixed[-1] - (fixed[0] if len(fixed) > 1 else 0) > _MOST_IN_A_RANGE:
        message = f"'{text}' is beyond the limit of {_MOST_IN_A_RANGE:,} numbers"
        raise CodeError("limit-code", message, "count with a while loop", line)
    return listed(map(Const, range(*fixed)))


@primitive()
def first(site: Site, values: Members) -> Scalar:
    """The first member; of an empty list, any value."""
    return first_of(site.cfg.share(values, "first").scalars or [(TRUE, FALSE)])


@primitive()
def index(site: Site, values: Members, place: Term, *, about: tuple[ScalarType, str]) -> Scalar:
    type, says = about
    members, place = site.cfg.share(values, "member").scalars, site.cfg.share(place, "index")
    site.lowering.spend(site, len(members))
    counts = [
        *accumulate((present for present, _ in members), lambda a, b: site.cfg.share(add(a, b), "count"))
    ]
    site.require(all_of([le(FALSE, place), lt(place, counts[-1] if counts else FALSE)]), says)
    reached = [(lt(place, count), value) for count, (_, value) in zip(counts, members, strict=True)]
    return first_of(reached or [(TRUE, as_scalar(blank(type)))])


@primitive()
def sized(site: Site, values: Members, *, about: tuple[int, str]) -> Members:
    """For unpacking."""
    (wanted, says), values = about, site.cfg.share(values, "member")
    length = add(*(member.present for member in values.members))
    if isinstance(length, Const) and length.value != wanted:
        raise CodeError("code-type", says, "assign each on a line of its own", site.line)
    site.require(eq(length, Const(wanted)), says)
    return values


def is_among(site: Site, value: Scalar, values: Members) -> Term:
    site.lowering.spend(site, len(values.members))
    value = site.cfg.share(value, "sought")
    return any_of(all_of([present, equal(value, member)]) for present, member in values.scalars)
