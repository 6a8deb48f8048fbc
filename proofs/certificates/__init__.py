"""The solver's proofs as files, which a second solver can check."""

from .recheck import Rechecked, recheck
from .write import certificate_files

__all__ = ["Rechecked", "certificate_files", "recheck"]
