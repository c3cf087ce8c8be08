"""Only a real build on its own target changes state, and a history follows its scores wherever they go."""

import json
import re
import shutil

import pandas as pd
import pytest
from references import assert_same_table, attempts, days, served, status

from harness.project import scorer
from harness.simulate import daily

pytestmark = [pytest.mark.postgres, pytest.mark.slow]

ROWS = daily("2024-01-01", "2024-03-30", 60, 0).assign(same_score=lambda rows: rows.score)
MART = "{{ dbt_calibration.calibrate(source('inputs', 'stops'), 'stops', 'score', scored_at='scored_at') }}"


def dated(**settings):
    return scorer("stops", **{"scored_at": "scored_at", "replay_from": "2024-02-01", **settings})


def registry(project, schema=None):
    return project.query(f"select * from {schema or project.warehouse.schema}.calibration_registry")


def drift(project, name="stops"):
    return project.query(f"select * from calibration_drift where scorer = '{name}' order by day")


def run_advice(project, run):
    """Runs the operation that a stopped build names, as it is printed."""
    assert run.exit_code
    operation, arguments = re.search(r"dbt run-operation (\w+) --args '(.*?)'\.", run.output).groups()
    return project.dbt("run-operation", operation, "--args", arguments).green()


def operate(project, operation, **arguments):
    return project.dbt("run-operation", f"calibration_{operation}", "--args", json.dumps(arguments))


@pytest.fixture
def stops(project):
    project.load("stops", ROWS)
    project.scorers["stops"] = dated()
    return project


@pytest.mark.thorough
def test_a_sampled_build_registers_nothing(stops):
    stops.write(
        "models/timed.sql", "{{ config(event_time='scored_at') }} select * from {{ source('inputs', 'stops') }}"
    )
    stops.scorers["stops"] = dated(
        source=None, model="timed", replay_from=None, min_labels=200, waive=["enough_labels"]
    )
    stops.build("--sample", json.dumps({"start": "2024-03-23", "end": "2024-03-31"})).complete()
    assert stops.query(f"select * from {stops.warehouse.work}.int_calibration_windows").n_rows.item() == 8 * 60
    stops.dbt("run", "--select", "int_calibration_registrations+").green()
    assert registry(stops).empty
    assert stops.query(f"select * from {stops.warehouse.work}.int_calibration_daily_sums").empty

    stops.build().green()
    fit = attempts(stops, "stops").iloc[0]
    assert (fit.n_fit + fit.n_holdout, fit.is_live) == (len(ROWS), True)


def test_other_targets_serve_production_and_never_write_to_it(stops):
    production, work = stops.warehouse.schema, stops.warehouse.work
    stops.write("models/mart.sql", MART)
    stops.load("stops", ROWS[ROWS.scored_at < "2024-02-20"])
    with stops.in_schema(f"{production}_older"):
        stops.build().green()
    stops.load("stops", ROWS[ROWS.scored_at < "2024-02-25"])
    stops.build().green()
    shutil.copytree(stops.path / "target", stops.path / "production")
    stops.query("create table later as select * from stops; update later set id = -id - 1, scored_at = '2024-03-02'")
    stops.query("insert into stops select * from later")
    before = registry(stops), stops.query(f"select * from {work}.int_calibration_daily_sums")
    expected = served(stops, "stops")[["id", "probability"]]
    deferred = ["--defer", "--state", "production"]

    for schema, commands in {
        "older": [["clone", "--full-refresh", "--state", "production"], ["run", "--select", "mart"]],
        "cloned": [["clone", "--state", "production"], ["run", "--select", "mart", *deferred]],
        "deferred": [["run", "--select", "int_calibration_lineages+", *deferred], ["clone", "--state", "production"]],
        "slim": [["run", "--select", "mart", *deferred]],
    }.items():
        with stops.in_schema(f"{production}_{schema}") as ci:
            for command in commands:
                stops.dbt(*command).green()
        if schema != "deferred":
            assert_same_table(stops.query(f"select * from {ci}.mart"), expected, ["id"], schema)
    assert expected.probability.notna().all()
    assert_same_table(registry(stops), before[0], ["entry_id", "record", "step", "gate", "kind", "bin", "day"])
    assert len(stops.query(f"select * from {work}.int_calibration_daily_sums")) == len(before[1]) > 0


@pytest.mark.thorough
def test_a_backdated_refit_changes_no_served_probability(stops):
    stops.scorers["stops"] = dated(refit="manual", replay_from=None)
    stops.load("stops", ROWS[ROWS.scored_at < "2024-02-01"])
    stops.build().green()
    stops.load("stops", ROWS)
    stops.build().green()
    before = served(stops, "stops")
    stops.build("--empty").green()
    stops.query(f"drop schema {stops.warehouse.work} cascade")
    stops.build(refit=True, as_of="2024-03-01").green()
    assert days(attempts(stops, "stops").valid_from) == ["2024-02-01", "2024-03-31"]
    pd.testing.assert_frame_equal(served(stops, "stops"), before)


@pytest.mark.thorough
def test_sums_of_a_half_loaded_source_are_repaired(stops):
    stops.load("whole", ROWS)
    stops.dbt("run", "--select", "+int_calibration_live").green()
    stops.query("delete from stops where scored_at < '2024-03-01' and id % 10 > 0")
    stops.query("update stops set label = 1 - label where scored_at >= '2024-03-01'")
    stops.dbt("run", "--select", "int_calibration_new_sums").green()
    stops.load("stops", ROWS)
    stops.build().green()
    counts = stops.query("select sum(n) as n, sum(observed) as observed from calibration_expected_counts").iloc[0]
    assert list(counts) == [len(ROWS), ROWS.label.sum()]


def test_a_mistyped_pin_is_red_and_the_old_calibrator_serves(stops):
    stops.write("models/input.sql", "{{ config(materialized='table') }} select * from {{ source('inputs', 'stops') }}")
    stops.write("models/approved.sql", "select * from {{ ref('calibration_scores') }} where probability > 0.5")
    settings = stops.scorers["stops"] = dated(source=None, model="input")
    stops.build().green()
    before, (first, second) = served(stops, "stops"), attempts(stops, "stops").calibrator_id
    for pin, words in [
        ("c0123456789a", f"`pin` names c0123456789a, which is not a calibrator promoted.*is: {second}"),
        ({"v9": first}, 'for version "v9", but it was fitted on "default"'),
        ([first, second], "names two calibrators"),
    ]:
        settings["pin"] = pin
        run = stops.build(refit=True).complete()
        assert run.named("fail") == {"calibration_settings_are_usable"}
        assert re.search(words, run.output)
        pd.testing.assert_frame_equal(served(stops, "stops"), before)
    assert status(stops, "stops").status == "refused"
    assert len(stops.query("select * from approved")) == (before.probability > 0.5).sum()


@pytest.mark.thorough
def test_days_that_age_out_keep_their_figures_and_deleted_ones_do_not(stops):
    stops.build().green()
    before = drift(stops)
    stops.query("delete from stops where scored_at < '2024-03-23 12:00' and id <> 5")
    for flags in [[], ["--full-refresh"]]:
        stops.build(*flags).green()
        assert_same_table(drift(stops), before, ["day"])

    stops.query("delete from stops where scored_at >= '2024-03-28' and scored_at < '2024-03-29'")
    stops.config["models"] = {"dbt_calibration": {"working": {"+schema": "moved"}}}
    stops.build().green()
    assert set(days(before.day)) - set(days(drift(stops).day)) == {"2024-03-28"}
    assert drift(stops).n.iloc[-1] == 27 * 60


@pytest.mark.thorough
def test_a_moved_registry_stops_the_build_until_it_is_copied(stops):
    stops.build().green()
    stops.query("delete from stops where scored_at < '2024-03-10'")
    before, history = served(stops, "stops"), drift(stops)
    for suffix in ["first", "second"]:
        stops.config["models"] = {"dbt_calibration": {"+schema": suffix}}
        assert "Copied" in run_advice(stops, stops.build()).output
        stops.build().green()
        moved = f"{stops.warehouse.schema}_{suffix}"
        assert_same_table(
            stops.query(f"select * from {moved}.calibration_scores"),
            before[["scored_at", "probability"]],
            ["scored_at", "probability"],
        )
        assert_same_table(stops.query(f"select * from {moved}.calibration_drift"), history, ["day"])


@pytest.mark.thorough
def test_a_renamed_scorer_stops_the_build_until_its_history_follows(stops):
    classes = {"score": None, "label": "label", "classes": {"1": "score", "0": "1 - score"}}
    stops.scorers["kinds"] = dated(**classes)
    stops.build().green()
    before, n_records = served(stops, "stops"), len(registry(stops))
    stops.scorers = {"halts": dated(window_days=60), "sorts": dated(**classes)}
    for _ in range(2):
        run_advice(stops, stops.build())
    stops.build().green()
    pd.testing.assert_frame_equal(served(stops, "halts"), before.assign(scorer="halts"))
    assert list(attempts(stops, "halts").reason) == ["replay", "replay", "settings changed"]
    assert list(attempts(stops, "sorts.0").is_live) == [False, True]
    assert len(drift(stops, "halts")) == 59

    assert "has a history of its own" in operate(stops, "rename", scorer="halts", to="sorts").output
    assert "neither in the settings nor" in operate(stops, "reset", scorer="stops").output
    operate(stops, "reset", scorer="halts").green()
    stops.build().green()
    fits = attempts(stops, "halts")
    assert list(fits.is_live) == [False] * 4 + [True]
    assert set(served(stops, "halts").calibrator_id) == set(fits.calibrator_id[3:])
    assert len(registry(stops).query("scorer in ['stops', 'kinds.0', 'kinds.1']")) == n_records


@pytest.mark.thorough
def test_the_same_scores_keep_their_history(stops):
    spellings = {"capitals": "SCORE", "brackets": "( score )", "column": "same_score", "product": "1.0 * score"}
    names = [*spellings, "different", "removed"]
    stops.scorers = {name: dated(where=f"{place} >= 0") for place, name in enumerate(names)}
    stops.scorers["classes"] = dated(
        score=None, classes={"1": "score", "0": "1 - score", "2": "score / 2"}, refit="manual"
    )
    stops.scorers["undated"] = scorer("stops", refit="manual")
    stops.load("stops", ROWS[:-90])
    stops.build().complete()
    before = {name: served(stops, name) for name in spellings}

    stops.load("stops", ROWS)
    for name, score in {
        **spellings,
        "different": "case when id = 9 then 0.5 else score end",
        "removed": "2 * score",
    }.items():
        stops.scorers[name]["score"] = score
    stops.scorers["undated"]["score"] = "(Score)"
    del stops.scorers["classes"]["classes"]["2"]
    stops.build().green()
    for name, scores in before.items():
        assert len(attempts(stops, name)) == 2, name
        pd.testing.assert_frame_equal(served(stops, name)[:-90], scores)
    assert list(attempts(stops, "undated").is_live) == [True]
    assert list(attempts(stops, "different").is_live) == [False, False, False, True]
    assert list(attempts(stops, "classes.1").reason) == ["replay", "settings changed"]

    del stops.scorers["removed"]
    stops.build().green()
    assert list(attempts(stops, "removed").is_live) == [False] * 4


@pytest.mark.thorough
def test_any_selection_that_promotes_a_fit_judges_it(stops):
    stops.write("models/mart.sql", MART)
    stops.write("models/history.sql", "select * from {{ ref('calibration_calibrators') }}")
    stops.scorers["inverted"] = dated(score="-score")
    assert stops.build("--select", "+int_calibration_registrations").named("fail") == {"calibration_checks_are_current"}
    for model in ["mart", "history"]:
        run = stops.build("--select", f"+{model}").complete()
        assert (run.statuses["calibration_score_has_signal"], run.statuses[model]) == ("fail", "success")
        assert run.statuses["calibration_checks_are_current"] == "pass"

    del stops.scorers["inverted"]
    stops.build().green()
    for partial in [["run", "--select", "+int_calibration_registrations"], ["run", "--empty"]]:
        stops.dbt(*partial).green()
        run = stops.dbt("test")
        assert "calibration_checks_are_current" in run.named("fail")
        assert "The checks are older than the last fits" in run.output
