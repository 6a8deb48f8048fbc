"""A game's report: one HTML page, and Markdown with an SVG picture of the board beside it."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath
from urllib.parse import quote

from ...model.game import Game
from ..pictures import Drawing, board_drawing, lengths
from ..pictures.board import MOST_SPACES, heat_map, landings
from ..pictures.pins import letters
from ..wording import claims, odds, parting, phrases, questions, shifts, summary
from ..wording.brief import Brief
from ..wording.corners import corner_stories
from ..wording.results import GameResults
from .anchors import claim_anchor, question_anchor
from .examples import ExampleGame, as_lists
from .margin import annotated
from .markup import render_html, render_markdown
from .svg import board_svg

_BUSIEST = 5
_BLANK = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>boardproof</title>
<link rel="icon" href="data:,"></head><body></body></html>"""


def report_files(
    analysis: GameResults, stem: str, drawing: Drawing | None, brief: bool = False
) -> dict[str, str]:
    """Each file's text, by name. `drawing` is from `board_drawing`, which takes long enough to be a job."""
    context = {
        **_context(analysis, drawing),
        "brief_only": brief,
        "picture_file": quote(f"{stem}.svg", errors="replace"),
    }
    files = {
        f"{stem}.html": render_html("page.html", context),
        f"{stem}.md": render_markdown("brief.md" if brief else "report.md", context),
    }
    return {**files, f"{stem}.svg": board_svg(analysis.game, drawing)} if drawing and not brief else files


def page_so_far(analysis: GameResults, drawing: Drawing | None, *, working: bool) -> str:
    """The HTML page. While it is `working`, what is unknown may yet be decided, and the page says so."""
    return render_html("page.html", {**_context(analysis, drawing), "working": working})


def with_live_status(page: str | None, state: str, text: str) -> str:
    """A page, or none yet, with a strip that shows `text` and a script that keeps both up to date."""
    head, body, rest = (page or _BLANK).partition("<body>")
    return head + body + render_html("live.html", {"state": state, "text": text}) + rest


def _context(analysis: GameResults, drawing: Drawing | None) -> dict[str, object]:
    game = analysis.game
    busy = next((result for result in reversed(analysis.odds) if any(result.visits.values())), None)
    heat = drawing and busy and len(drawing.layout.centres) <= MOST_SPACES and heat_map(drawing, busy.visits)
    ranked = sorted(busy.visits.items(), key=lambda visit: -round(visit[1], 9)) if busy else []
    return {
        "analysis": analysis,
        "annotated": annotated,
        "working": False,
        "game": game,
        "file": PurePath(game.file).name,
        "drawing": drawing,
        "heat": heat,
        "heat_players": busy and busy.players,
        "busiest": [(space, landings(mean)) for space, mean in ranked[:_BUSIEST] if mean],
        "histograms": lengths.histograms(analysis.odds),
        "plot": lengths,
        "lede": summary.lede(analysis),
        "key_figures": list(summary.key_figures(analysis)),
        "caution": summary.caution(analysis),
        "headlines": summary.headlines(analysis),
        "idle_rules": list(claims.idle_rule_sentences(game, analysis.idle_rules)),
        "corners": corner_stories(analysis.corners),
        "conditions": odds.conditions(game, analysis.odds, analysis.has_choices),
        "unknown_odds": odds.unknown_odds(analysis.no_odds),
        "weights_play": questions.weights_play(analysis.questions) if analysis.has_choices else "",
        "same_luck": questions.SAME_LUCK,
        "condition": analysis.condition,
        "scope": questions.SCOPE,
        "within_noise": shifts.WITHIN_NOISE,
        "settling_line": questions.settling_line,
        "side_by_side": parting.side_by_side,
        "rests_on": partial(claims.rests_on_sentence, game),
        "title_of": phrases.title_of,
        "table_phrase": partial(phrases.table_phrase, game),
        "readings_phrase": phrases.readings_phrase,
        "player_counts": phrases.player_counts,
        "rough_percent": phrases.rough_percent,
        "brief": Brief(analysis),
        "brief_only": False,
        "cannot_arise": questions.cannot_arise(analysis.question_stories),
        "question_anchor": question_anchor,
        "claim_anchor": partial(claim_anchor, analysis),
        "example_game": ExampleGame,
        "piece_letters": letters,
        "as_lists": as_lists,
        "drawing_of": _made_up_drawing,
    }


def _made_up_drawing(game: Game) -> Drawing | None:
    drawing = board_drawing(game)
    return drawing and replace(drawing, caveat="Made-up board, not the real one")
