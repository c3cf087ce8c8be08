"""Nothing erases the registry, and nothing that dies halfway harms what is served."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from references import attempts, served

from harness.inline import DbtError, InlineDbt
from harness.project import QUIET, scorer
from harness.runners import BIN
from harness.simulate import daily

ROWS = daily("2024-01-01", "2024-12-31", 40, 0)
FIXTURES = Path(__file__).parent / "fixtures"


def load_to(project, month):
    """Rows are added, not reloaded, so that PostgreSQL keeps the views that read them."""
    project.query(
        f"insert into stops select * from year_of_stops where scored_at < '2024-{month:02}-10' and id not in (select id from stops)"
    )


@pytest.fixture
def fitted(project):
    project.load("year_of_stops", ROWS)
    project.load("stops", ROWS[:1])
    project.scorers["stops"] = scorer("stops", scored_at="scored_at")
    load_to(project, 3)
    return project


def registry(project):
    return project.query("select * from calibration_registry order by entry_id, record, step, gate, kind, bin")


@pytest.mark.postgres
def test_habits_leave_the_history_whole(fitted):
    fitted.scorers["stops"]["pin"] = "c0123456789a"
    assert "has no history here, so its `pin` is ignored" in fitted.build("--empty", "--warn-error").green().output
    assert registry(fitted).empty
    fitted.build("--warn-error").green()
    before, scores = registry(fitted), served(fitted, "stops")
    assert set(before.format_version) == {1}

    wrong_pin = fitted.build()
    assert wrong_pin.output.count("`pin` names c0123456789a, which is not a calibrator promoted") >= 1
    assert before.calibrator_id[0] in wrong_pin.output
    del fitted.scorers["stops"]["pin"]

    fitted.build("--empty").green()
    fitted.config["models"] = {"+materialized": "view"}
    assert "Move `+materialized`" in fitted.build().output
    fitted.config["models"] = {"+materialized": "table", "+full_refresh": True}
    fitted.build("--full-refresh", refit=True).green()
    pd.testing.assert_frame_equal(registry(fitted), before)
    pd.testing.assert_frame_equal(served(fitted, "stops"), scores)


@pytest.mark.postgres
def test_a_refit_can_stop_after_any_step(fitted):
    dbt = InlineDbt(fitted)
    dbt.invoke("build")
    after_each_model = []

    def look(event):
        if event.info.name == "LogModelResult":
            after_each_model.append(served(fitted, "stops"))

    load_to(fitted, 4)
    before = served(fitted, "stops")
    dbt.runner.callbacks = [look]
    n_models = len(dbt.invoke("run").results)
    dbt.runner.callbacks = []
    assert len(after_each_model) == n_models > 50
    assert all(scores.equals(before) for scores in after_each_model)

    # These write the state that a later build reads. Every other table is rebuilt before it is used.
    for month, last_step in enumerate(["history", "registrations", "daily_sums"], 5):
        load_to(fitted, month)
        before = served(fitted, "stops")
        dbt.invoke("run", "--select", f"+calibration_{last_step}")
        pd.testing.assert_frame_equal(served(fitted, "stops"), before, obj=last_step)
        dbt.invoke("build")
        assert list(attempts(fitted, "stops").is_live) == [False] * (month - 3) + [True]

    fitted.query("update calibration_registry set format_version = 2 where record = 'gate'")
    with pytest.raises(DbtError, match="has format version 2.*Upgrade the package"):
        dbt.invoke("build")


@pytest.mark.postgres
def test_a_killed_build_leaves_the_calibrator_whole(fitted):
    fitted.build().green()
    load_to(fitted, 4)
    before = served(fitted, "stops")
    with subprocess.Popen(
        [BIN / "dbt", "build"],
        cwd=fitted.path,
        env=os.environ | QUIET | {"PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        text=True,
    ) as build:
        next(line for line in build.stdout if "calibration_registrations" in line)
        build.kill()
    pd.testing.assert_frame_equal(served(fitted, "stops"), before)
    fitted.build().green()
    assert list(attempts(fitted, "stops").is_live) == [False, True]

    # What two builds could leave on an engine without locks: the same entry twice, and a rival for its place.
    last = f"calibrator_id = '{attempts(fitted, 'stops').calibrator_id[1]}'"
    fitted.query(f"create table copies as select * from calibration_registry where {last}")
    fitted.query("update copies set build_id = 'other'; insert into calibration_registry select * from copies")
    fitted.query(
        "update copies set entry_id = 'rival', calibrator_id = 'rival'; insert into calibration_registry select * from copies"
    )
    load_to(fitted, 5)
    assert attempts(fitted, "stops").is_live.sum() == 1
    assert list(served(fitted, "stops").id) == list(ROWS.id[ROWS.scored_at < "2024-05-10"])


@pytest.mark.postgres
@pytest.mark.not_duckdb
def test_two_builds_at_once_leave_one_live_calibrator(fitted):
    fitted.build().green()
    load_to(fitted, 4)
    before = served(fitted, "stops")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: fitted.command("dbt", "build", f"--target-path={name}"), ["one", "two"]))
    assert attempts(fitted, "stops").is_live.sum() == 1
    fitted.build().green()
    assert attempts(fitted, "stops").is_live.sum() == 1
    pd.testing.assert_frame_equal(served(fitted, "stops"), before)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("registry_*")), ids=lambda path: path.name)
def test_a_stored_registry_opens_whole(project, fixture):
    """Never regenerate a fixture. A new format adds a folder, and must still pass with the old ones."""
    project.query(f"create table calibration_registry as from '{fixture}/registry.parquet'")
    project.query(f"create table stops as select *, null as label from '{fixture}/served.parquet'")
    project.tables.add("stops")
    project.scorers["stops"] = scorer("stops", scored_at="scored_at", version="version")
    stored = registry(project)
    project.build().green()

    expected = project.query("from stops order by id")
    scores = served(project, "stops")
    np.testing.assert_allclose(scores.probability, expected.probability, rtol=0, atol=1e-12)
    assert list(scores.calibrator_id) == list(expected.calibrator_id)
    assert len(stored.merge(registry(project))) == len(stored)
    for view, record in [("steps", "step"), ("gates", "gate"), ("reliability", "bin")]:
        shown = project.query(f"from calibration_{view}").calibrator_id.isin(stored.calibrator_id)
        assert shown.sum() == (stored.record == record).sum()
    assert set(attempts(project, "stops").calibrator_id) >= set(stored.calibrator_id)


def test_a_deferred_build_does_not_write_to_production(fitted):
    fitted.dbt("run", "--select", "+calibration_registrations", "--target-path", "production").green()
    before = registry(fitted)
    load_to(fitted, 4)
    fitted.config["models"] = {"dbt_calibration": {"+schema": "ci"}}
    run = fitted.build(
        "--select", "calibration_input_days+,+calibration_registrations", "--defer", "--state", "production"
    )
    assert "is deferred to another target" in run.green().output
    pd.testing.assert_frame_equal(registry(fitted), before)
