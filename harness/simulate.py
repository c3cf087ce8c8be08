"""Simulated scores and labels with a known truth."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def logistic(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds))


def logit(probability: Floats) -> Floats:
    return np.log(probability / (1 - probability))


def labelled(n: int, seed: int, truth: Callable[[Floats], Floats] = np.square) -> pd.DataFrame:
    """Uniform scores, each a positive with the chance truth(score)."""
    random = np.random.default_rng(seed)
    score = random.random(n)
    return pd.DataFrame({"id": np.arange(n), "score": score, "label": (random.random(n) < truth(score)).astype(float)})


def daily(
    first_day: str, last_day: str, per_day: int, seed: int, shift_from: str | None = None, shift: float = 0.0
) -> pd.DataFrame:
    """An over-confident scorer's rows. From `shift_from` on, the true log-odds move by `shift`."""
    random = np.random.default_rng(seed)
    days = pd.date_range(first_day, last_day).repeat(per_day)
    log_odds = random.normal(0, 1.4, len(days))
    chance = logistic(log_odds + (shift * (days >= pd.Timestamp(shift_from)) if shift_from else 0))
    return pd.DataFrame(
        {
            "id": np.arange(len(days)),
            "scored_at": days + pd.to_timedelta(random.integers(0, 86400, len(days)), unit="s"),
            "score": logistic(1.8 * log_odds + 0.4),
            "label": (random.random(len(days)) < chance).astype(float),
            "depot": random.choice(["north", "south", "west"], len(days)),
        }
    )
