"""The usual scikit-learn recipe, which the package is timed against."""

import time
from pathlib import Path

import duckdb
import numpy as np
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, roc_auc_score


def run_recipe(database: Path) -> dict[str, float]:
    """Load the rows, fit on four fifths, predict every row, and measure before and after on the rest."""
    start = time.perf_counter()
    with duckdb.connect(database, read_only=True) as connection:
        connection.execute("set enable_progress_bar = false")
        rows = connection.sql("select id % 5 = 0 as is_held_out, score, label from stops").fetchnumpy()
    held_out, score, label = (np.asarray(rows[name]) for name in ["is_held_out", "score", "label"])
    model = IsotonicRegression(out_of_bounds="clip").fit(score[~held_out], label[~held_out])

    fitted = time.perf_counter()
    probability = model.predict(score)
    read_seconds = time.perf_counter() - fitted

    truth = label[held_out]
    figures = {}
    for kind, predicted in [("raw", score[held_out]), ("cal", probability[held_out])]:
        gaps = np.bincount(np.minimum((predicted * 10).astype(int), 9), truth - predicted)
        figures[f"ece_{kind}"] = float(np.abs(gaps).sum() / len(truth))
        figures[f"brier_{kind}"] = brier_score_loss(truth, predicted)
        figures[f"auc_{kind}"] = roc_auc_score(truth, predicted)
    return {"seconds": time.perf_counter() - start, "read_seconds": read_seconds, **figures}
