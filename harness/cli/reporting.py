"""The making of one report: its drawings, its jobs and its files."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...model.game import Game
from ...model.load import file_of_game
from ...proofs.check import check_jobs
from ...proofs.jobs import Runner, Settings, within
from ...proofs.questions import question_jobs
from ...proofs.unfinished import unknown_claims, unknown_questions
from ...proofs.workers import Unfinished
from ...reports.formats.verdicts import verdict_table
from ...reports.pages.report import report_files
from ...reports.pictures import Drawing, board_drawing
from ...reports.wording.results import GameResults
from ...reports.wording.text import stems
from . import work
from .boards import board_plans, board_results
from .files import Outputs
from .rulebook import rulebooks_of
from .session import choose_games

Written = list[tuple[GameResults, list[Path]]]

_VERDICTS = "verdicts.txt"


@dataclass(frozen=True)
class Request:
    """What the flags of `report` ask for."""

    names: Sequence[str]
    rules: Sequence[str] | None
    params: Sequence[str] | None
    players: int | None
    sample: int | None
    out: Path
    brief: bool = False
    boards: int = 0
    rulebook: Path | None = None

    @property
    def files(self) -> list[Path]:
        return [Path(file_of_game(name)) for name in self.names]

    @property
    def stems(self) -> list[str]:
        return stems(map(str, self.files))


class Report:
    """Making one loads the games."""

    def __init__(self, request: Request, settings: Settings) -> None:
        self._chosen = choose_games(request.names, request.rules, request.params, request.players, settings)
        self._out, self._stems, self.settings = request.out, request.stems, settings
        self._texts = rulebooks_of([each.game for each in self._chosen], request.rulebook)
        self._outputs = Outputs(*request.files, *(text.file for text in self._texts if text))
        self._brief = request.brief
        pages = (self._out / f"{stem}.{kind}" for stem in self._stems for kind in ("html", "md"))
        self._outputs.expect(*pages, self._out / _VERDICTS)
        self._plans = {
            "check": work.Plan(partial(check_jobs, settings=settings), unknown_claims),
            "questions": work.Plan(partial(question_jobs, settings=settings), unknown_questions),
            "odds": work.odds_plan(settings, request.sample),
            **board_plans(self._chosen, request.boards, settings),
        }

    def drawings(self, *, rough: bool = False) -> list[Drawing | None]:
        return [_drawing(each.game, self.settings, rough) for each in self._chosen]

    def follow(
        self, runner: Runner, *, live: bool = False
    ) -> Generator[Callable[[], list[GameResults]], None, None]:
        """A way to the results so far: at the start, and whenever they change."""
        for so_far in work.follow_plans(
            runner, "Proving and simulating", self._chosen, self._plans, live=live
        ):
            yield partial(self._gathered, so_far)

    def write(self, results: Sequence[GameResults], drawings: Sequence[Drawing | None]) -> Written:
        """Returns each game's paths."""
        files = [
            {self._out / name: text for name, text in report_files(*parts, brief=self._brief).items()}
            for parts in zip(results, self._stems, drawings, strict=True)
        ]
        table = {self._out / _VERDICTS: verdict_table(dict(zip(self._stems, results, strict=True)))}
        written = files if self._brief else [*files, table]
        self._outputs.write({path: text for some in written for path, text in some.items()})
        return [(each, list(paths)) for each, paths in zip(results, files, strict=True)]

    def _gathered(self, so_far: Callable[[], work.Results]) -> list[GameResults]:
        return [
            GameResults(
                each.game,
                each.players,
                work.merged_claims(result["check"]),
                work.merged_idle_rules(result["check"]),
                work.merged_questions(result["questions"]),
                tuple(count.result for count in result["odds"] if count.result),
                any(count.has_choices for count in result["odds"]),
                tuple(count for count in result["odds"] if not count.result),
                work.merged_corners(result["check"]),
                board_results(result),
                rulebook=text,
            )
            for each, result, text in zip(self._chosen, so_far(), self._texts, strict=True)
        ]


def _drawing(game: Game, settings: Settings, rough: bool) -> Drawing | None:
    with suppress(Unfinished):
        return within(settings.deadline, partial(board_drawing, game, rough=rough))
    return None
