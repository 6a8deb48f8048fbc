"""Each seat's chance and the game's length: exact where the states fit, and otherwise sampled."""

from .plan import odds

__all__ = ["odds"]
