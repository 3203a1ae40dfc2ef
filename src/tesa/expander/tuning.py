"""The numbers that shape an expansion. docs/expansion.md shows where each one acts."""

import json
from pathlib import Path
from typing import NamedTuple

from tesa.errors import TesaError
from tesa.storage import StrPath, replacing


class Tuning(NamedTuple):
    """The few settings that `tesa eval search --tune` searches."""

    related_terms: int = 20
    related_weight: float = 0.7
    synonym_weight: float = 0.7
    phrase_weight: float = 0.2
    focus_power: float = 0.25
    filler_weight: float = 0.3
    stop_weight: float = 0.1
    rarity_power: float = 1.5
    link_vote: float = 0.15
    phrase_trust: float = 10
    phrase_seed: float = 1
    bonus: float = 1.5
    bonus_slope: float = 8
    latent: float = 0.3
    context_power: float = 1
    common_power: float = 0.15
    flatten: float = 0.6
    own: float = 0.7
    length_power: float = 1
    live_share: float = 0.5
    live_documents: int = 30
    live_power: float = 4
    live_terms: float = 1.5
    live_weight: float = 1.2
    live_title: float = 0.4
    least_stand_in: float = 0.35
    live_own: float = 1
    live_flat: float = 1
