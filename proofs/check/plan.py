"""The order of attack."""

from ..search.sampling import Sample
from .exhaustive import search_all
from .inquiry import Inquiry


def decide(inquiry: Inquiry) -> None:
    aims = [*(aim for claim in inquiry.claims for aim in claim.aims), *inquiry.side_aims]
    if not search_all(inquiry, aims, 250_000, 1_000_000):
        inquiry.default.see(Sample(inquiry.machine, {}, inquiry.settings.seed, 100_000).sightings(aims))
