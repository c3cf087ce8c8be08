"""Each method against scikit-learn, and the promises that hold for any scores. One build serves every test."""

import numpy as np
import pandas as pd
import pytest
from references import attempts, ece, plain_join, served
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score

from harness.project import scorer
from harness.simulate import labelled, logistic, logit

pytestmark = pytest.mark.postgres

SCORER_GATES = ["enough_labels", "coverage", "has_signal", "monotonic", "ece"]
# Windows past this many fit rows take the two-scan route, which real ones take past 200,000.
SORT_LIMIT = 15_000
TINY = {
    "alternating": ([0.2, 0.4, 0.6, 0.8], [0, 1, 0, 1], 1, [0, 0.5, 0.5, 1]),
    "ties": ([0.3, 0.3, 0.3, 0.3, 0.7], [1, 1, 1, 0, 0], 1, [0.6] * 5),
    "ties reversed": ([0.7, 0.3, 0.3, 0.3, 0.3], [0, 0, 1, 1, 1], 1, [0.6] * 5),
    "minute": ([1e-20, 2e-20, 3e-20, 4e-20], [0, 0, 1, 1], 1, [0, 0, 1, 1]),
    "weighted": ([0.2, 0.5, 0.8], [0, 1, 0], [1, 3, 1], [0, 0.75, 0.75]),
    "zero weight": ([0.2, 0.5, 0.8], [0, 1, 0], [1, 3, 0], [0, 1, 1]),
    "adjacent floats": ([0.5, np.nextafter(0.5, 1)], [0, 1], 1, [0, 1]),
}
SHAPES = {
    "uniform": lambda u: u,
    "tied": lambda u: np.round(u, 2),
    "minute": lambda u: u * 1e-20,
    "huge": lambda u: u * 1e12,
    "every scale": lambda u: 10 ** (32 * u - 20),
    "negative": lambda u: 50 * u - 40,
    "skewed": lambda u: u**40,
    "heavy tail": lambda u: (1 - u) ** -3,
    "half at the top": lambda u: np.minimum(2 * u, 1),
}


def shaped(n):
    frames = []
    for seed, (name, shape) in enumerate(SHAPES.items()):
        rows = labelled(n, seed, lambda u: 0.02 + 0.9 * u**2)
        random = np.random.default_rng(seed + 100)
        is_soft = random.random(n) < 0.1
        frames.append(
            rows.assign(
                shape=name,
                score=shape(rows.score),
                label=np.where(is_soft, 0.8 * rows.label + 0.1, rows.label),
                weight=random.choice([0.5, 1, 3.7], n),
                held_out=rows.id % 5 == 0,
            )
        )
    return pd.concat(frames, ignore_index=True).assign(id=lambda rows: rows.index)


@pytest.fixture(scope="module")
def tables():
    tiny = [pd.DataFrame({"name": n, "score": x, "label": y, "weight": w}) for n, (x, y, w, _) in TINY.items()]
    smooth = labelled(6000, 1, lambda score: logistic(0.5 * logit(score) - 0.4))
    odd = pd.DataFrame({"id": range(3000, 3006), "score": [0.95, 0.01, None, -1, -2, -3], "label": np.nan})
    random = np.random.default_rng(3)
    log_odds = random.normal(0, 1, (60_000, 3))
    chances = np.exp(log_odds) / np.exp(log_odds).sum(axis=1, keepdims=True)
    confident = chances**2.5 / (chances**2.5).sum(axis=1, keepdims=True)
    classes = pd.DataFrame(confident, columns=["cat", "dog", "eel"]).reset_index(names="id")
    classes["label"] = np.array(["cat", "dog", "eel"])[
        (random.random((60_000, 1)) > chances.cumsum(axis=1)).sum(axis=1)
    ]
    classes.loc[0, "dog"] = np.nan
    return {
        "tiny": pd.concat(tiny, ignore_index=True).reset_index(names="id"),
        "small": shaped(3000),
        "large": shaped(24_000).query(
            "shape in ['uniform', 'tied', 'minute', 'every scale', 'heavy tail', 'half at the top']"
        ),
        "smooth": smooth.assign(held_out=smooth.id % 5 == 0, weight=1 + smooth.id % 3),
        "honest": labelled(6000, 2, lambda score: score),
        "steps": labelled(6000, 4, lambda score: np.where(score < 0.4, 0.1, 0.8)),
        "narrow": pd.concat([labelled(3000, 5).assign(score=lambda rows: 0.3 + 0.4 * rows.score), odd]),
        "animals": classes,
    }


@pytest.fixture(scope="module")
def built(new_project, tables):
    project = new_project()
    for name, rows in tables.items():
        project.load(name, rows)
    tiny = {"version": "name", "weight": "weight", "holdout": "false", "waive": SCORER_GATES}
    by_shape = {"version": "shape", "weight": "weight", "holdout": "held_out"}
    double = "double precision"
    not_finite = f"case score when -1 then cast('NaN' as {double}) when -2 then cast('inf' as {double})"
    project.scorers = {
        "tiny_flat": scorer("tiny", method="isotonic_flat", **tiny),
        "tiny_tilted": scorer("tiny", method="isotonic", **tiny),
        "small_flat": scorer("small", method="isotonic_flat", **by_shape),
        "small_tilted": scorer("small", method="isotonic", **by_shape),
        "small_auto": scorer("small", **by_shape),
        "large_flat": scorer("large", method="isotonic_flat", **by_shape),
        "large_tilted": scorer("large", method="isotonic", where="shape = 'uniform'", **by_shape),
        "large_unjudged": scorer(
            "large",
            score="round(cast(score as decimal(9, 2)), 1)",
            where="shape = 'tied'",
            cluster="floor(id / 10) + label / 2",
            holdout="false",
            waive=SCORER_GATES,
        ),
        "sigmoid": scorer("smooth", method="sigmoid", weight="weight", holdout="held_out"),
        "sigmoid_margin": scorer("smooth", score="7 * ln(score / (1 - score))", method="sigmoid", holdout="held_out"),
        "identity": scorer("honest", method="identity"),
        "auto_smooth": scorer("smooth", holdout="held_out"),
        "honest_isotonic": scorer("honest", method="isotonic"),
        "honest_sigmoid": scorer("honest", method="sigmoid"),
        "auto_honest": scorer("honest"),
        "auto_steps": scorer("steps"),
        "narrow": scorer("narrow", score=f"{not_finite} when -3 then cast('-inf' as {double}) else score end"),
        "animals": scorer("animals", score=None, classes={"cat": "cat", "dog": "dog", "eel": "eel"}),
    }
    project.dbt("run", sort_limit=SORT_LIMIT).green()
    return project


@pytest.mark.parametrize("case", TINY)
def test_flat_steps_of_tiny_cases(built, tables, case):
    rows = served(built, "tiny_flat", tables["tiny"]).query("name == @case")
    assert list(rows.probability) == pytest.approx(TINY[case][3], abs=1e-12)


def test_tilting_keeps_the_auc_that_flat_steps_move(built, tables):
    flat, tilted = (
        served(built, name, tables["tiny"]).query("name == 'alternating'") for name in ["tiny_flat", "tiny_tilted"]
    )
    assert roc_auc_score(flat.label, flat.probability) == 0.875
    assert roc_auc_score(tilted.label, tilted.probability) == 0.75


@pytest.mark.parametrize("size", ["small", "large"])
def test_flat_fit_equals_scikit_learn(built, tables, size):
    for shape, rows in served(built, f"{size}_flat", tables[size]).query("not held_out").groupby("shape"):
        expected = IsotonicRegression().fit_transform(rows.score.rank(), rows.label, sample_weight=rows.weight)
        np.testing.assert_allclose(rows.probability, expected, rtol=0, atol=1e-9, err_msg=shape)


def test_each_large_version_is_ranked_on_its_own_scale(built, tables):
    fits = attempts(built, "large_flat").set_index("scorer_version")
    for shape, rows in tables["large"].query("held_out").groupby("shape"):
        weight = np.r_[rows.weight * rows.label, rows.weight * (1 - rows.label)]
        expected = roc_auc_score(np.repeat([1, 0], len(rows)), np.tile(rows.score, 2), sample_weight=weight)
        assert fits.auc_raw[shape] == pytest.approx(expected, abs=2e-4), shape


def test_clusters_count_in_a_large_window_whose_rows_need_no_second_look(built, tables):
    """No row is held out, and with tied scores no step ends inside a cell."""
    rows = served(built, "large_unjudged", tables["large"])
    errors = rows.label - rows.probability
    expected = (errors.groupby(rows.id // 10 + rows.label / 2).sum() ** 2).sum() / (errors**2).sum()
    assert expected > 2
    assert attempts(built, "large_unjudged").design_effect.item() == pytest.approx(expected)


def test_large_windows_are_fitted_from_fewer_points_than_rows(built):
    counts = built.query(
        f"select max(n_fit) as n_fit, count(*) as n_points from {built.warehouse.work}.int_calibration_points"
        f" join {built.warehouse.work}.int_calibration_windows using (calibrator_id) where scorer = 'large_tilted'"
    ).iloc[0]
    assert counts.n_points < counts.n_fit


@pytest.mark.parametrize(("name", "table"), [("small_tilted", "small"), ("large_tilted", "large")])
def test_tilted_levels_are_the_fit_with_two_pseudo_labels(built, tables, name, table):
    rows = tables[table].query("shape == 'uniform' and not held_out")
    score = [*rows.score, rows.score.min(), rows.score.max()]
    weight = [*rows.weight, *[rows.weight.mean()] * 2]
    fitted = IsotonicRegression().fit_transform(score, [*rows.label, 1, 0], sample_weight=weight)
    steps = built.query(
        f"select * from calibration_steps where scorer = '{name}' and scorer_version = 'uniform' and n > 0 order by step"
    )
    np.testing.assert_allclose(steps.probability, np.unique(fitted.round(12)), atol=1e-9)
    assert steps.n.sum() == len(rows)
    assert steps.positives.sum() == pytest.approx((rows.weight * rows.label).sum())


@pytest.mark.parametrize("name", ["small_flat", "small_tilted", "small_auto"])
def test_order_range_and_one_row_out_for_each_row_in(built, tables, name):
    rows = served(built, name, tables["small"])
    assert len(rows) == len(tables["small"])
    assert rows.probability.between(0, 1, inclusive="both" if name == "small_flat" else "neither").all()
    for shape, own in rows.groupby("shape"):
        assert own.sort_values("score").probability.is_monotonic_increasing, shape
        assert own.groupby("score").probability.nunique().max() == 1, shape


def test_steps_tile_the_number_line(built):
    for _, steps in built.query("select * from calibration_steps order by step").groupby("calibrator_id"):
        assert [*steps.score_from, np.inf] == [-np.inf, *steps.score_to]
        assert (steps.score_from < steps.score_to).all()


@pytest.mark.parametrize(("name", "table"), [("auto_smooth", "smooth"), ("large_tilted", "large")])
def test_held_out_figures_match_a_reference(built, tables, name, table):
    rows = served(built, name, tables[table]).query("held_out")
    weight = rows.weight if table == "large" else np.ones(len(rows))
    fit = attempts(built, name).iloc[0]
    both = {
        "y_true": np.repeat([1, 0], len(rows)),
        "sample_weight": np.r_[weight * rows.label, weight * (1 - rows.label)],
    }
    for kind, predicted in [("raw", rows.score), ("cal", rows.probability)]:
        assert fit[f"ece_{kind}"] == pytest.approx(ece(predicted, rows.label, weight), abs=1e-9)
        assert fit[f"brier_{kind}"] == pytest.approx(
            np.average((predicted - rows.label) ** 2, weights=weight), abs=1e-9
        )
        # A large window ranks in bands, of which this small stand-in has only 300.
        tolerance = 1e-4 if table == "large" else 1e-9
        assert fit[f"auc_{kind}"] == pytest.approx(roc_auc_score(y_score=np.tile(predicted, 2), **both), abs=tolerance)
    assert fit.n_holdout == len(rows)


def test_raw_figures_are_null_for_a_score_that_is_no_probability(built):
    fit = attempts(built, "sigmoid_margin").iloc[0]
    assert fit[["ece_raw", "brier_raw", "brier_identity"]].isna().all()
    assert fit[["ece_cal", "auc_raw"]].notna().all()


@pytest.mark.parametrize("name", ["sigmoid", "sigmoid_margin"])
def test_sigmoid_matches_logistic_regression(built, tables, name):
    rows = served(built, name, tables["smooth"]).query("not held_out")
    feature = logit(rows[["score"]].to_numpy())
    weight = rows.weight if name == "sigmoid" else None
    model = LogisticRegression(C=np.inf, tol=1e-10).fit(feature, rows.label, sample_weight=weight)
    np.testing.assert_allclose(rows.probability, model.predict_proba(feature)[:, 1], atol=0.001)


def test_identity_serves_the_score_itself(built):
    rows = served(built, "identity").query("calibration_status == 'ok'")
    assert len(rows) > 5990
    assert (rows.probability == rows.raw_score).all()


def test_auto_follows_the_evidence_and_shows_it(built, tables):
    smooth, steps = attempts(built, "auto_smooth").iloc[0], attempts(built, "auto_steps").iloc[0]
    assert (smooth.method, steps.method) == ("sigmoid", "isotonic")
    assert smooth.brier_sigmoid < smooth.brier_isotonic < smooth.brier_identity
    rows = tables["smooth"].query("not held_out")
    assert smooth.brier_identity == pytest.approx(brier_score_loss(rows.label, rows.score), abs=1e-9)


def test_auto_blends_its_contenders_by_their_estimates(built):
    fit = attempts(built, "auto_honest").iloc[0]
    steps = built.query("select * from calibration_steps where scorer = 'honest_isotonic'")
    noise = np.average(steps.probability * (1 - steps.probability), weights=steps.weight)
    estimates = fit[["brier_isotonic", "brier_sigmoid", "brier_identity"]].to_numpy(float)
    shares = np.exp(-fit.n_fit * (estimates - estimates.min()) / (12 * noise))
    parts = np.array([served(built, name).probability for name in ["honest_isotonic", "honest_sigmoid", "identity"]])
    assert shares.min() > 0.1
    np.testing.assert_allclose(
        served(built, "auto_honest").probability, shares @ parts / shares.sum(), rtol=0, atol=1e-8
    )


def test_scores_outside_the_fit_are_clipped_and_invalid_ones_get_nothing(built):
    rows = served(built, "narrow").set_index("id")
    assert list(rows.calibration_status[3000:]) == ["out_of_range"] * 2 + ["invalid_score"] * 4
    assert rows.probability[3000] == pytest.approx(rows.probability[:3000].max(), abs=1e-12)
    assert rows.probability[3001] == rows.probability[:3000].min()
    assert rows.probability[3002:].isna().all()
    issues = built.query("select issue, n from calibration_input_issues where scorer = 'narrow'")
    assert issues.values.tolist() == [["invalid_score", 4]]


def test_the_documented_join_reproduces_what_is_served(built):
    rows = plain_join(built, "small_auto", "every scale")
    assert len(rows) == 3000
    np.testing.assert_allclose(rows.probability, rows.served, rtol=0, atol=1e-12)


def test_classes_are_calibrated_and_sum_to_one(built, tables):
    scores = built.query("select * from calibration_class_scores").astype({"id": int, "probability": float})
    wide = scores.pivot(index="id", columns="class", values="probability")
    assert wide.loc[0].isna().all()
    np.testing.assert_allclose(wide[1:].sum(axis=1), 1)
    rows = tables["animals"][1:]
    for name in wide:
        assert ece(rows[name], rows.label == name) > 0.05
        assert ece(wide[name][1:], rows.label == name) < 0.015
        assert attempts(built, f"animals.{name}").ece_cal.item() < 0.015
