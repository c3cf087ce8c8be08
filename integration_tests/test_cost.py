"""A daily build reads only recent days and keeps what it can, and gives what a build from nothing would."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml
from references import alerts, assert_same_table, attempts, error_of, served

from harness.project import ROOT, scorer
from harness.simulate import usual

pytestmark = pytest.mark.slow

# The last day is 2024-10-01, and the labels move on 2024-09-20.
ROWS = usual(275, 0, per_day=100, shift=1.2 * (np.arange(275) >= 263)).assign(
    depot=lambda rows: rows.id % 3, device=lambda rows: rows.id % 2
)
WRONG = usual(275, 0, per_day=100, shift=-1.5).label
SETTINGS = {"scored_at": "scored_at", "replay_from": "2024-02-01", "segments": ["depot", "device"]}
GRAINS = {
    "drift": ["scorer", "segment_name", "segment_value", "day"],
    "expected_counts": ["scorer", "segment_name", "segment_value", "day"],
    "policy": ["scorer", "rule"],
    "input_issues": ["scorer", "issue"],
    "alerts": ["scorer", "topic", "message"],
    "calibrators": ["calibrator_id"],
}


def reads(project, table):
    """What follows each read of a table in the last build's SQL for stored models."""
    found = []
    for path in (project.path / "target/compiled/dbt_calibration/models/working").rglob("*.sql"):
        found += re.findall(rf'from \S*"{table}"\s+(.*?) as given', path.read_text(), re.S)
    return found


@pytest.fixture(scope="module")
def autumn(new_project):
    """A replay, an ordinary day, the same day from nothing, and a day with a refit."""
    project, seen = new_project(), {}
    project.scorers = {"stops": scorer("stops", **SETTINGS), "old": scorer("old", **SETTINGS)}
    rows = ROWS.assign(score=ROWS.score.mask(ROWS.id == 5), id=ROWS.id.replace(7, 6))

    def build(name, age, tables, *flags):
        for table, given in tables.items():
            project.load(table, given[given.age >= age])
        project.build(*flags).complete()
        seen[name] = {relation: project.query(f"select * from calibration_{relation}") for relation in GRAINS}
        seen[name]["reads"] = reads(project, "stops")

    is_old, is_late = rows.age.between(240, 245), rows.age.between(20, 25)
    first = {"stops": rows.assign(label=rows.label.mask(is_late)), "old": rows.assign(label=rows.label.mask(is_old))}
    build("replay", 8, first)
    build("daily", 4, first | {"stops": rows})
    build("refreshed", 4, {}, "--full-refresh")
    build("unswept", 1, {"stops": rows, "old": rows})
    build("refit", 0, {"stops": rows, "old": rows})
    return project, seen


@pytest.mark.postgres
@pytest.mark.thorough
def test_a_daily_build_gives_what_one_from_nothing_does(autumn):
    daily, refreshed = autumn[1]["daily"], autumn[1]["refreshed"]
    assert len(daily["calibrators"]) > len(autumn[1]["replay"]["calibrators"])
    assert set(daily["input_issues"].issue) == {"invalid_score", "duplicate_id"}
    for name, grain in GRAINS.items():
        assert_same_table(daily[name], refreshed[name], grain, name)


@pytest.mark.postgres
@pytest.mark.thorough
def test_an_old_day_is_restated_at_the_next_refit(autumn):
    def labels(build):
        return autumn[1][build]["expected_counts"].query("scorer == 'old' and segment_name.isna()").n_labelled.sum()

    assert [labels("unswept"), labels("refit")] == [len(ROWS) - 100 - 600, len(ROWS)]


def test_the_reads_of_the_input_are_few_and_an_ordinary_days_are_recent(autumn):
    """Two segments and a bad row add none."""
    ordinary = autumn[1]["unswept"]["reads"]
    assert len(ordinary) == 3
    assert min(re.search(r"\"scored_at\" >= '(.*?)'", read)[1] for read in ordinary) > "2024-05-20"
    assert len(autumn[1]["refit"]["reads"]) == 5


def test_drift_is_restated_in_place_from_the_first_day_that_changed(project):
    project.scorers["stops"] = scorer("stops", **SETTINGS)
    signals = f"{project.warehouse.work}.int_calibration_drift_signals"
    rows = ROWS.query("age >= 200")
    project.load("stops", rows)
    project.dbt("run").green()
    project.query(f"update {signals} set long_brier = -1")

    # One day loses its rows, and the next its labels.
    project.load("stops", rows.assign(label=rows.label.mask(rows.age == 204)).query("age != 205"))
    project.dbt("run").green()
    restated = project.query("from calibration_drift")
    gone = rows.query("age == 205").scored_at.min().normalize()
    assert (restated.brier == -1).equals(restated.day < gone)

    project.config["models"] = {"+full_refresh": False}
    project.dbt("run", "--full-refresh").green()
    afresh = project.query("from calibration_drift")
    assert afresh.brier.min() > 0
    assert_same_table(restated.drop(columns="brier"), afresh.drop(columns="brier"), GRAINS["drift"], "drift")


def test_a_change_that_reaches_far_back_is_swept_at_once(project):
    rows = ROWS.query("age >= 20")
    project.scorers["stops"] = scorer("stops", **SETTINGS)
    for given in [rows.assign(label=WRONG), rows]:
        project.load("stops", given)
        project.dbt("run").green()
    assert error_of(project, "stops", rows) < 0.02
    assert not alerts(project, "stops")


def test_an_ephemeral_input_is_swept_at_every_build(project):
    project.write("models/fleeting.sql", "{{ config(materialized='ephemeral') }} from {{ source('inputs', 'stops') }}")
    project.scorers["stops"] = scorer("stops", source=None, model="fleeting", scored_at="scored_at")
    for age in [100, 99]:
        rows = ROWS[ROWS.age >= age]
        project.load("stops", rows)
        project.dbt("run").green()
    assert project.query("select sum(n) as n from calibration_expected_counts").n.item() == len(rows)


def test_more_large_windows_than_get_a_query_each_give_what_small_ones_do(new_project):
    results = []
    for sort_limit in [1000, 200_000]:
        project = new_project()
        project.load("stops", ROWS.query("age >= 130"))
        project.scorers["stops"] = scorer("stops", refit="weekly", method="isotonic", **SETTINGS)
        project.dbt("run", "--select", "+calibration_scores", "calibration_calibrators", sort_limit=sort_limit).green()
        results.append(served(project, "stops"))
    assert len(attempts(project, "stops").query("verdict == 'promoted'")) > 12
    pd.testing.assert_frame_equal(*results, rtol=0, atol=1e-9)


def test_busy_days_are_corrected_from_a_sample(project):
    rows = usual(45, 1, per_day=10_000, mean=-0.35, shift=0.7 * (np.arange(45) >= 40))
    project.load("stops", rows)
    project.scorers["stops"] = scorer("stops", scored_at="scored_at", replay_from="2024-02-01")
    project.dbt("run").green()
    assert error_of(project, "stops", rows.query("age < 4")) < 0.02
    assert 0.4 < attempts(project, "stops").n_fit.iloc[-1] / 50_000 < 0.65


def test_kept_rows_are_tied_to_this_release():
    version = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["version"]
    assert f"release = '{version}'" in (ROOT / "macros/reuse.sql").read_text()
