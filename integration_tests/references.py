"""Independent computations to check the package against."""

import numpy as np


def ece(probability, label, weight=None, edges=None):
    probability, label = np.asarray(probability, float), np.asarray(label, float)
    weight = np.ones(len(label)) if weight is None else np.asarray(weight, float)
    inner = np.arange(1, 10) / 10 if edges is None else edges[1:-1]
    gaps = np.bincount(np.searchsorted(inner, probability, side="right"), weight * (label - probability))
    return np.abs(gaps).sum() / weight.sum()


def served(project, name, rows=None):
    """A scorer's rows from calibration_scores in order of id, beside the input `rows` if given."""
    scores = project.query(f"select * from calibration_scores where scorer = '{name}'")
    scores = scores.astype({"id": int, "probability": float}).sort_values("id", ignore_index=True)
    if rows is None:
        return scores
    return rows.merge(scores[["id", "probability", "calibrator_id", "calibration_status"]], on="id", validate="1:1")


def attempts(project, name):
    return project.query(
        f"select * from calibration_calibrators where scorer = '{name}' order by recorded_at, attempt_no"
    )


def status(project, name, version="default"):
    rows = project.query(f"select * from calibration_status where scorer = '{name}' and scorer_version = '{version}'")
    assert len(rows) == 1
    return rows.iloc[0]


def days(column):
    return [str(day)[:10] for day in column]
