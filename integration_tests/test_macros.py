"""The public macros on any table, against published figures and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from references import ece
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

from harness.inline import DbtError
from harness.reference_data import LARGE_SETS, read_reference
from harness.simulate import labelled

pytestmark = pytest.mark.postgres


@pytest.fixture
def call(inline):
    def call(macro, rows, score="score", label="label", **options):
        inline.project.load("given", rows)
        arguments = ", ".join([f"{score!r}, {label!r}", *(f"{name}={value!r}" for name, value in options.items())])
        return inline.select(f"{{{{ dbt_calibration.{macro}(target.schema ~ '.given', {arguments}) if execute }}}}")

    return call


def table(score, label):
    return pd.DataFrame({"score": score, "label": label}, dtype=float)


def weighted_ties():
    rows = labelled(4000, 0)
    groups = pd.Series(["a", "b", None] * 1000 + ["a"] * 1000)
    return rows.assign(score=rows.score.round(2), weight=0.25 + rows.id % 7, depot=groups)


@pytest.mark.parametrize(
    ("score", "label", "expected"),
    [
        ([0, 0.92, 1], [1, 1, 0], {"ece": 0.64}),
        ([0.3, 0.35], [1, 0], {"ece": 0.175}),
        ([0.9] * 3, [1] * 3, {"brier": 0.01, "auc": None}),
        ([0.9] * 4, [1, 1, 1, None], {"n": 3, "ece": 0.1}),
        ([0.1, 0.2, 0.9], [0.1, 0.1, 0.7], {"ratio": 4 / 3}),
        ([0.2, None, np.inf, 0.8], [0, 1, 1, 1], {"n": 2, "n_invalid": 2, "ece": 0.2, "auc": 1}),
        ([-3, 0.5, 7], [0, 0, 1], {"n": 3, "auc": 1, "ece": None, "brier": None}),
        ([0.5], [None], {"n": 0, "ece": None}),
    ],
)
def test_metric_cases(call, score, label, expected):
    assert call("metrics", table(score, label)).iloc[0][list(expected)].to_dict() == pytest.approx(expected)


@pytest.mark.spark
def test_metrics_match_scikit_learn_on_weighted_ties_in_groups(call):
    rows = weighted_ties()
    edges = [0, 0.29, 0.5, 0.9, 1]
    results = call("metrics", rows, weight="weight", group_by=["depot"], bins=edges).fillna({"depot": "null"})
    assert len(results) == 3
    for depot, own in rows.fillna({"depot": "null"}).groupby("depot"):
        result = results.set_index("depot").loc[depot]
        for name, reference in [("brier", brier_score_loss), ("log_loss", log_loss), ("auc", roc_auc_score)]:
            assert result[name] == pytest.approx(reference(own.label, own.score, sample_weight=own.weight), abs=1e-9)
        assert result.ece == pytest.approx(ece(own.score, own.label, own.weight, edges), abs=1e-9)
        assert result.bias == pytest.approx(np.average(own.label - own.score, weights=own.weight), abs=1e-9)


def test_ece_noise_is_the_ece_of_a_perfect_score(call):
    rows = labelled(100_000, 1, lambda score: score)
    results = call("metrics", rows.assign(part=rows.id % 200), group_by=["part"])
    assert results.ece.mean() == pytest.approx(results.ece_noise.mean(), rel=0.05)


@pytest.mark.spark
@pytest.mark.parametrize("bins", [10, 100])
def test_every_edge_opens_its_bin(call, bins):
    edges = np.arange(bins + 1) / bins
    result = call("reliability", table([*edges, *np.nextafter(edges[1:], 0)], 1), bins=bins).sort_values("bin")
    assert list(result.n) == [2] * (bins - 1) + [3]


def test_empty_bins_are_listed(call):
    result = call("reliability", table([0.05, 0.95], [0, 1])).sort_values("bin")
    assert list(result.n) == [1, *[0] * 8, 1]
    assert result.mean_predicted.isna().sum() == result.mean_observed.isna().sum() == 8


@pytest.mark.parametrize("weight", [None, "weight"])
def test_reliability_intervals_cover_the_truth(call, weight):
    rows = labelled(120_000, 2, lambda score: score)
    rows = rows.assign(part=rows.id % 300, weight=np.where(rows.id % 7 == 0, 5, 1))
    bins = call("reliability", rows, weight=weight, group_by=["part"])
    assert len(bins) == 3000
    assert bins.mean_predicted.between(bins.observed_lower, bins.observed_upper).mean() >= 0.93


@pytest.mark.parametrize(
    ("macro", "options", "words"),
    [
        ("metrics", {"label": "label + 1"}, "the label 2"),
        ("metrics", {"weight": "label - 1"}, "the weight -1"),
        ("reliability", {"score": "score * 9"}, r"scores in \[0, 1\], and 2 are outside"),
        ("metrics", {"bins": 201}, "limit of 200 bins"),
        ("reliability", {"bins": [0.5, 0.2]}, "rising list"),
    ],
)
def test_bad_input_stops_a_macro(call, macro, options, words):
    with pytest.raises(DbtError, match=words):
        call(macro, table([0.2, 0.8], [0, 1]), **options)


@pytest.mark.parametrize(
    ("name", "expected", "tolerance"),
    list(
        zip(
            LARGE_SETS,
            [
                {"ece": 0.163, "auc": 0.857},
                {"ece": 0.048, "auc": 0.711},
                {"ece": 0.007},
                {"ece": 0.1238},
                {"ece": 0.2116},
            ],
            [5e-4, 5e-4, 5e-4, 5e-5, 5e-5],
            strict=True,
        )
    ),
)
def test_published_figures(call, data, name, expected, tolerance):
    result = call("metrics", read_reference(data, name)).iloc[0]
    assert result[list(expected)].to_dict() == pytest.approx(expected, abs=tolerance)


def test_the_soft_label_example(call, data):
    result = call("metrics", pd.read_csv(data / "churn_soft_labels.csv"), "prediction", "actual").iloc[0]
    assert list(result[["ece", "bias"]]) == pytest.approx([0.1316, -0.1316], abs=5e-5)
    assert list(result[["ratio", "slope"]]) == pytest.approx([1.357, 0.713], abs=5e-4)


def test_the_niamey_decomposition(call, data):
    published = {"ENS": [0.066, 0.044], "EPC": [0.022, 0.032], "EMOS": [0.018, 0.030], "Logistic": [0.017, 0.056]}
    rows = pd.read_csv(data / "niamey_rain.csv").melt("obs", list(published), "forecast", "score")
    result = call("brier_decomposition", rows, label="obs", group_by=["forecast"]).set_index("forecast")
    for forecast, figures in published.items():
        parts = result.loc[forecast, ["miscalibration", "discrimination", "uncertainty"]]
        assert list(parts) == pytest.approx([*figures, 0.244], abs=5e-4)


def exact_decomposition(rows):
    fitted = IsotonicRegression().fit_transform(rows.score, rows.label, sample_weight=rows.weight)
    brier, best, constant = (
        np.average((predicted - rows.label) ** 2, weights=rows.weight)
        for predicted in [rows.score, fitted, np.average(rows.label, weights=rows.weight)]
    )
    return pytest.approx([brier, brier - best, constant - best, constant], abs=1e-10)


@pytest.mark.spark
@pytest.mark.parametrize("case", ["noisy", "one late fall", "a wide dip"])
def test_the_decomposition_uses_the_exact_fit(call, case):
    """A steady rise that ends in a heavy fall would need a plain pooling pass for each point."""
    rows = labelled(20_000, 3).assign(weight=lambda rows: 1.0 + rows.id % 3)
    if case == "one late fall":
        rising = np.linspace(0.5, 0.501, 200)
        rows = table([*rising, 0.502], [*np.linspace(0.2, 0.9, 200), 0]).assign(weight=[1] * 200 + [80])
    if case == "a wide dip":
        rows["label"] = rows.score - 0.3 * rows.score.between(0.5, 0.55)
    assert list(call("brier_decomposition", rows, weight="weight").iloc[0]) == exact_decomposition(rows)


def test_the_decomposition_is_exact_where_some_points_are_blocks_as_they_stand(call):
    """Each group's labels rise with the score, but for its own share of rows with its own amount of noise."""
    random = np.random.default_rng(5)
    rows = labelled(8000, 5).assign(part=lambda rows: rows.id % 40, weight=random.choice([0.5, 1, 30], 8000))
    noise = random.normal(0, 10.0 ** -(rows.part % 4)) * (random.random(8000) < (rows.part // 4 / 9) ** 3)
    rows["label"] = (rows.score**2 + noise).clip(0, 1)
    results = call("brier_decomposition", rows, weight="weight", group_by=["part"]).set_index("part")
    for part, own in rows.groupby("part"):
        assert list(results.loc[part]) == exact_decomposition(own), part


@pytest.mark.spark
@pytest.mark.thorough
def test_the_generic_tests_pass_and_fail(project):
    rows = labelled(6000, 4)
    project.load("given", rows.assign(depot=rows.id % 2, rare=rows.id < 60))
    cases = {
        "right": ("ece_below", "score * score", {}, "pass"),
        "wrong": ("ece_below", "score", {}, "fail"),
        "lenient": ("ece_below", "score * (0.4 + 0.6 * score)", {"max_ece": 0.2, "bins": [0, 0.5, 1]}, "pass"),
        "one_depot": ("ece_below", "score * (score + depot * 0.4 * (1 - score))", {"group_by": ["depot"]}, "fail"),
        "rare": ("ece_below", "0.001", {"label": "rare"}, "fail"),
        "with_null": ("ece_below", "case when id > 0 then score * score end", {}, "fail"),
        "no_labels": ("ece_below", "score", {"label": "case when id < 0 then label end"}, "fail"),
        "rising": ("auc_unchanged", "score * score", {"score": "score"}, "pass"),
        "flat": ("auc_unchanged", "floor(score * 4) / 4", {"score": "score", "group_by": ["depot"]}, "pass"),
        "falling": ("auc_unchanged", "case when id = 9 then 0.999 else score end", {"score": "score"}, "fail"),
        "missing": ("auc_unchanged", "case when id > 0 then score end", {"score": "score"}, "fail"),
    }
    columns = ", ".join(f"{sql} as p_{name}" for name, (_, sql, _, _) in cases.items())
    project.write("models/checked.sql", f"select *, {columns} from {{{{ source('inputs', 'given') }}}}")
    tests = [
        {
            "name": f"p_{name}",
            "data_tests": [{f"dbt_calibration.{test}": {"name": name, "arguments": {"label": "label", **options}}}],
        }
        for name, (test, _, options, _) in cases.items()
    ]
    project.write_yaml("models/checked.yml", {"version": 2, "models": [{"name": "checked", "columns": tests}]})
    run = project.build("--select", "checked").complete()
    assert {name: run.statuses[name] for name in cases} == {name: case[3] for name, case in cases.items()}
