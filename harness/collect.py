"""A game file as pytest tests, one for each claim and each worked example."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ..model.citations import Example
from ..model.errors import BadInput
from ..model.game import Game
from ..model.load import load_game
from ..proofs.claims import claim_ids
from ..proofs.results import ClaimResult

if TYPE_CHECKING:
    from ..reports.formats.findings import Finding


class GameFile(pytest.File):
    game: Game

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.game = load_game(self.path)
        except BadInput as error:
            raise self.CollectError(str(error)) from None
        for warning in self.game.warnings:
            self.warn(pytest.PytestWarning(str(warning)))
        for claim in claim_ids(self.game):
            yield ClaimTest.from_parent(self, name=claim, file=self)
        for example in self.game.citations.examples.values():
            yield ExampleTest.from_parent(self, name=f"examples.{example.id}", file=self, example=example)

    def results(self, claim: str) -> list[ClaimResult]:
        """The selected claims are checked together, because they share their search and their lemmas.

        A worker of xdist collects them all but is handed only some, so it checks each as it comes.
        """
        alone = hasattr(self.config, "workerinput")
        return [
            result for result in (self._check([claim]) if alone else self._selected) if result.id == claim
        ]

    @cached_property
    def _selected(self) -> list[ClaimResult]:
        return self._check(
            [item.name for item in self.session.items if isinstance(item, ClaimTest) and item.parent is self]
        )

    def _check(self, claims: list[str]) -> list[ClaimResult]:
        from ..proofs.check import check_jobs
        from ..proofs.jobs import Runner, Settings

        jobs = [
            job
            for n in self.game.players
            for job in check_jobs(self.game, n, Settings(), claims, named=False)
        ]
        return [claim for result in Runner().run("Checking", jobs) for claim in result.claims]


class _GameTest(pytest.Item):
    """Passes if all goes as expected for every number of players. `unknown` is no pass."""

    def __init__(self, *, file: GameFile, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._file = file
        self.add_marker("boardproof")

    def judge(self, findings: Sequence["Finding"]) -> None:
        if wrong := [finding for finding in findings if finding.standing != "passed"]:
            pytest.fail("\n\n".join(f"{finding.message}\n{finding.body}" for finding in wrong), pytrace=False)


class ClaimTest(_GameTest):
    def runtest(self) -> None:
        from ..reports.formats.findings import claim_findings

        results = self._file.results(self.name)
        self.judge(claim_findings(self._file.game, results, self.config.getoption("boardproof_strict")))

    def reportinfo(self) -> tuple[Path, int, str]:
        table = self._file.game.claims.get(self.name)
        return self.path, max(table.line - 1, 0) if table else 0, f"claim {self.name}"


class ExampleTest(_GameTest):
    def __init__(self, *, example: Example, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._example = example

    def runtest(self) -> None:
        from ..proofs.check.examples import example_jobs
        from ..proofs.jobs import Settings
        from ..reports.formats.rulebook import example_findings

        game = self._file.game
        alone = replace(game, citations=replace(game.citations, examples={self._example.id: self._example}))
        jobs = (job for players in game.players for job in example_jobs(alone, players, Settings()))
        self.judge(list(example_findings(game, [result for job in jobs for result in job()])))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._example.line - 1, f"example {self._example.id}"
