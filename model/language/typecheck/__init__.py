"""The pass that resolves and types a game's rules, and gives them in the core language."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...game import Action, Code, Game
from ..errors import CodeError
from ..prelude import Prelude
from ..syntax import DEEPEST_NESTING, claimed_conditions_of, statements_of
from ..tree import Function, Number
from ..types import NEVER, Type, indirect
from ..usage import actions_of_strategies, rule_lines, usage_of
from .claims import Conjunct, conjuncts
from .conversions import Converter, NoValue
from .functions import check_body, check_condition
from .goal import GoalDependence, goal_dependence
from .lemmas import suggested_lemmas
from .names import Declarations
from .scope import CheckedFunction, Environment, Purpose, Remark, Use
from .strategies import Advice, advice_for_the_prelude

__all__ = ["Remark", "TypedRules", "typecheck"]


@dataclass(frozen=True, eq=False)
class TypedRules:
    """The same for every player count and reading. Code with a mistake is replaced by code that does nothing.

    `dos` and `conditions` are by the path of their table, and `claims` by id.
    """

    dos: Mapping[str, Function]
    conditions: Mapping[str, Function]
    claims: Mapping[str, tuple[Conjunct, ...]]
    hints: tuple[Function, ...]
    goal: GoalDependence
    lines: Mapping[str, int]  # of each rule of play, as `System.rules`
    remarks: tuple[Remark, ...]
    advice: Mapping[str, tuple[Advice, ...]]  # for the prelude's own choices

    @property
    def functions(self) -> list[Function]:
        claimed = (f for clauses in self.claims.values() for c in clauses for f in (c.test, c.premise) if f)
        return [*self.dos.values(), *self.conditions.values(), *claimed, *self.hints]


def typecheck(game: Game, prelude: Prelude) -> TypedRules:
    actions = _Actions(game, prelude)
    env, of_actions = actions.env, {action.path for action in game.actions.values()}
    played = ((path, code) for path, code in statements_of(game) if path not in of_actions)
    dos = {path: check_body(env, code, path, "do", "ignored", {}) for path, code in played}
    tests = {"board": game.board and game.board.goal_needs, **{g.path: g.stop for g in game.spaces.values()}}
    tests |= {table.path: table.only_if for table in game.pieces.values() if table.only_if}
    conditions = {
        path: check_condition(env, c, "condition") for path, c in tests.items() if isinstance(c, Code)
    }
    claimed = {code: check_condition(env, code, "claim") for code in claimed_conditions_of(game)}
    everything = (*dos.values(), *conditions.values(), *claimed.values())
    remarks = [
        remark for checked in everything for remark in checked.remarks
    ] + actions.remarks_on_the_uncalled()
    advice, on_advice = advice_for_the_prelude(env)
    remarks += on_advice
    if any(not remark.is_doubt and not isinstance(remark.error, NoValue) for remark in remarks):
        remarks = [remark for remark in remarks if not isinstance(remark.error, NoValue)]
    only_claimed = {name for name, uses in actions.purposes.items() if uses == {"claim"}}
    beside_play = {game.actions[name].path for name in only_claimed | actions_of_strategies(game)}
    return TypedRules(
        dos={path: _sound(checked) for path, checked in dos.items()},
        conditions={path: _sound(checked) for path, checked in conditions.items()},
        claims={
            claim.id: conjuncts(env, code, is_always=code is claim.always)
            for claim in game.claims.values()
            if (code := claim.always or claim.reachable) and claimed[code].is_sound
        },
        hints=(*(_sound(claimed[hint.always]) for hint in game.hints.values()), *suggested_lemmas(env)),
        goal=goal_dependence(conditions["board"].function) if "board" in conditions else GoalDependence(),
        lines={
            rule: line
            for path, lines in rule_lines(game)
            if path not in beside_play
            for rule, line in lines.items()
        },
        remarks=tuple(remarks),
        advice=advice,
    )


def _sound(checked: CheckedFunction) -> Function:
    return (
        checked.function if checked.is_sound else Function("", result=checked.function.result and Number(1))
    )


class _Actions:
    """An action is checked once for each list of argument types that it is called with."""

    def __init__(self, game: Game, prelude: Prelude) -> None:
        names = Declarations(game)
        self.env = Environment(names, Converter(names), usage_of(game), prelude, self._instance)
        self._instances: dict[tuple[object, ...], CheckedFunction] = {}
        self._calling: list[str] = []
        self.purposes: dict[str, set[Purpose]] = {}

    def remarks_on_the_uncalled(self) -> list[Remark]:
        """Nothing is known of what such an action takes, so only what is wrong regardless is told."""
        remarks: list[Remark] = []
        for action in self.env.names.game.actions.values():
            if action.name not in self.purposes:
                checked = self._instance(
                    action, dict.fromkeys(action.takes, indirect(NEVER)), "do", "ignored"
                )
                remarks += [remark for remark in checked.remarks if not isinstance(remark.error, NoValue)]
        return remarks

    def _instance(
        self, action: Action, arguments: Mapping[str, Type], purpose: Purpose, use: Use
    ) -> CheckedFunction:
        if action.name in self._calling:
            chain = " calls ".join((*self._calling[self._calling.index(action.name) :], action.name))
            raise CodeError("code-recursion", f"an action may not call itself: {chain}", "use a while loop")
        if len(self._calling) >= DEEPEST_NESTING:
            message = f"actions call each other beyond the limit of {DEEPEST_NESTING} deep"
            raise CodeError("limit-nesting", message, "merge some of them")
        key = (action.name, *arguments.values(), purpose, use)
        if key not in self._instances:
            self.purposes.setdefault(action.name, set()).add(purpose)
            self._calling.append(action.name)
            self._instances[key] = check_body(self.env, action.do, action.path, purpose, use, arguments)
            self._calling.pop()
        return self._instances[key]
