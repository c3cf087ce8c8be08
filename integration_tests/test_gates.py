"""Every gate rejects what it should, fails the build by name, and stops nothing else."""

import numpy as np
import pandas as pd
import pytest
from references import attempts, served, status
from sklearn.isotonic import IsotonicRegression

from harness.project import scorer
from harness.simulate import daily, labelled

pytestmark = [pytest.mark.postgres, pytest.mark.thorough]

TESTS = {
    "valid_input": "calibration_input_is_valid",
    "enough_labels": "calibration_has_enough_labels",
    "coverage": "calibration_labels_cover_the_scores",
    "has_signal": "calibration_score_has_signal",
    "monotonic": "calibration_score_is_monotonic",
    "auc_unchanged": "calibration_auc_is_unchanged",
    "recount": "calibration_steps_match_a_recount",
    "ece": "calibration_ece_is_under_threshold",
}
# Each scorer, the gate that must reject it and what the message must say.
BROKEN = {
    "one_and_two": (
        scorer("plain", label="label + 1"),
        "valid_input",
        r'label \+ 1 in inputs.plain.*"2(?:\.0)?".*positive_label',
    ),
    "words": (
        scorer("plain", label="case when id < 10 then 'maybe' else word end"),
        "valid_input",
        '10 labels .*"maybe"',
    ),
    "negative_weight": (scorer("plain", weight="case when id < 10 then -2 else 1 end"), "valid_input", '"-2"'),
    "no_class": (
        scorer("plain", score=None, label="word", classes={"Yes": "score", "maybe": "1 - score"}),
        "valid_input",
        '"NO"',
    ),
    "not_a_probability": (scorer("plain", score="score * 5", method="identity"), "valid_input", r"outside \[0, 1\]"),
    "few": (scorer("plain", where="id < 600"), "enough_labels", r"\d{3} labels to fit \(min_labels is 1000\)"),
    "few_positives": (scorer("plain", label="label = 1 and id < 90"), "enough_labels", r"with \d\d positive"),
    "none_held_out": (scorer("plain", holdout="id < 20"), "enough_labels", "20 held out"),
    "no_scores": (scorer("plain", score="word"), "enough_labels", "no row in the window has a valid score"),
    "no_labels": (scorer("plain", label="cast(null as boolean)"), "enough_labels", "no labels yet"),
    "short_window": (
        scorer("dated", scored_at="scored_at", window_days=10, holdout="id % 5 = 0"),
        "enough_labels",
        "window_days: 25 would",
    ),
    "unreviewed": (
        scorer("plain", label="case when score < 0.9 then label end"),
        "coverage",
        r"\d+\.\d% of rows \(limit 2%\).*audit",
    ),
    "noise": (scorer("plain", score="id % 97"), "has_signal", r"AUC is 0\.[45]\d\d \(at least 0.550"),
    "inverted": (scorer("plain", score="-score"), "has_signal", "inverted"),
    "dip": (
        scorer("dip", holdout="id % 5 = 0"),
        "monotonic",
        r"between scores 0\.[5-7]\d\d and 0\.[7-9]\d\d.*waive.* costs about 0\.01\d\d in Brier",
    ),
    "tampered": (scorer("plain", method="isotonic"), "auc_unchanged", r"falls in \d+ places"),
    "restless": (
        scorer("plain", score="score + random() / 20", method="isotonic"),
        "recount",
        "disagree with a recount",
    ),
    "unlike": (
        scorer("plain", holdout="label = 1 and id % 3 = 0 or id % 10 = 0"),
        "ece",
        r"ECE is 0\.\d+ \(limit 0\.0\d+\)",
    ),
    "rare": (scorer("rare", holdout="held_out", method="identity", waive=["has_signal"]), "ece", r"ECE is 0\.009"),
}
TAMPER = """
    update {{ this }} set probability_from = 0.01, probability_to = 0.02 where scorer = 'tampered' and step = 20
"""


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    plain = labelled(5000, 0)
    project.load("plain", plain.assign(word=np.where(plain.label == 1, "Yes", "NO")))
    project.load("dated", daily("2024-01-01", "2024-02-29", 50, 1))
    project.load("dip", labelled(8000, 2, lambda score: np.where((score > 0.75) & (score < 0.85), 0.2, score)))
    ids = np.arange(101_000)
    rare = {"id": ids, "score": 0.001, "held_out": ids < 1000, "label": (ids < 10) | (ids > 1000) & (ids % 1000 == 0)}
    project.load("rare", pd.DataFrame(rare))
    project.scorers = {name: settings for name, (settings, _, _) in BROKEN.items()} | {
        "healthy": scorer("plain"),
        "worded": scorer("plain", label="word"),
        "named": scorer("plain", label="label + 1", positive_label=2),
        "waived": scorer("dip", waive=["monotonic"]),
        "tuned": scorer("plain", label="case when id < 2000 then 1 - label else label end", tuned_on="id < 2000"),
        "empty": scorer("plain", where="false"),
    }
    project.config["models"] = {
        "dbt_calibration": {"working": {"fit": {"int_calibration_candidate_steps": {"+post-hook": TAMPER}}}}
    }
    project.write(
        "models/dashboard.sql",
        "select * from {{ ref('calibration_scores') }} cross join (select count(*) as n from {{ ref('calibration_status') }}) as statuses",
    )
    return project, project.build().complete()


def gates_of(project, name):
    name = "no_class.Yes" if name == "no_class" else name
    return project.query(f"select * from calibration_gates where scorer = '{name}'").set_index("gate")


@pytest.mark.parametrize("name", BROKEN)
def test_a_gate_rejects_and_says_why(built, name):
    project, run = built
    _, gate, words = BROKEN[name]
    result = gates_of(project, name).loc[[gate]]
    assert list(result.passed) == [False]
    assert result.message.str.contains(words).all(), result.message.item()
    assert (
        f"Calibration scorer '{result.scorer.item()}': The gate {gate} failed because {result.message.item()}"
        in run.output
    )
    assert run.statuses[TESTS[gate]] == "fail"
    assert run.exit_code == 1

    assert list(attempts(project, result.scorer.item()).verdict) == ["rejected"]
    assert served(project, result.scorer.item()).probability.isna().all()
    assert status(project, result.scorer.item()).status == "no_calibrator"


def test_the_cost_of_waiving_a_dip_is_what_a_rising_fit_misses_in_each_twentieth(built):
    rows = built[0].query("select * from dip where id % 5 > 0 order by score")
    errors = rows.label.to_numpy() - IsotonicRegression().fit_transform(rows.score, rows.label)
    expected = (errors.reshape(20, -1).mean(axis=1) ** 2).mean()
    assert f"costs about {expected:.4f} in Brier" in gates_of(built[0], "dip").message["monotonic"]


def test_every_gate_has_a_scenario_and_a_row(built):
    assert {gate for _, gate, _ in BROKEN.values()} == set(TESTS) == set(gates_of(built[0], "healthy").index)


def test_other_scorers_and_downstream_models_carry_on(built):
    project, run = built
    assert gates_of(project, "healthy").passed.all()
    assert served(project, "healthy").probability.notna().all()
    assert run.statuses["dashboard"] == "success"


@pytest.mark.parametrize("name", ["worded", "named"])
def test_spellings_of_a_label_give_the_same_fit(built, name):
    np.testing.assert_allclose(served(built[0], name).probability, served(built[0], "healthy").probability, atol=1e-12)


def test_a_waived_gate_warns_and_promotes(built):
    project, run = built
    assert attempts(project, "waived").is_live.item()
    assert run.statuses["calibration_has_no_gate_warning"] == "warn"
    assert "The waived gate monotonic failed" in run.output


def test_tuned_rows_are_served_but_neither_fit_nor_judge(built):
    fit = attempts(built[0], "tuned").iloc[0]
    assert (fit.verdict, fit.n_fit + fit.n_holdout) == ("promoted", 3000)
    assert served(built[0], "tuned").probability.notna().sum() == 5000


def test_too_few_labels_leave_the_statistical_gates_unjudged(built):
    assert gates_of(built[0], "few").passed.isna().sum() == 6


def test_an_empty_input_has_one_clear_message(built):
    assert built[1].output.count("Calibration scorer 'empty'") == 1
    assert "Calibration scorer 'empty': The input is empty" in built[1].output


def test_calibrate_never_leaves_a_raw_score_named_probability(built):
    project, _ = built
    call = "{{ dbt_calibration.calibrate(%s, 'healthy', 'score') }}"
    project.write("models/mine.sql", "select score, score as probability from {{ source('inputs', 'plain') }}")
    project.write("models/of_a_model.sql", call % "ref('mine')")
    project.write("models/of_a_cte.sql", "with given as (select * from {{ ref('mine') }}) " + call % "'given'")
    run = project.dbt("run", "--select", "mine+")
    assert run.named("error") == {"of_a_model", "of_a_cte"}
    assert "adds the column probability, which mine already has" in run.output
    assert "ambiguous" in run.output.lower()
