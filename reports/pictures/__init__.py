"""The geometry of the drawings. The templates turn it into SVG."""

from .board import Drawing, board_drawing
from .svg import board_svg

__all__ = ["Drawing", "board_drawing", "board_svg"]
