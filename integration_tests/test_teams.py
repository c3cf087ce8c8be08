"""The package among a team's targets, models and alerts. Code from the docs is run as it is written."""

import http.server
import json
import os
import shutil
import subprocess
import threading

import numpy as np
import pandas as pd
import pytest
import yaml
from references import assert_same_table, attempts, documented, served

from harness.project import QUIET, scorer
from harness.runners import BIN
from harness.simulate import labelled, usual

pytestmark = [pytest.mark.postgres, pytest.mark.slow]

ROWS = usual(75, 0, per_day=100, shift=1.2 * (np.arange(75) >= 60))
INPUT = "select * from {{ source('inputs', 'rows') }} {{ 'where id % 25 = 0' if 'dev' in target.schema }}"
SLIM = ["--select", "state:modified+", "--defer", "--state", "production"]
RECORD = ["entry_id", "record", "step", "gate", "kind", "bin", "day"]


def test_a_pull_request_goes_through_slim_ci_and_development_to_production(project):
    production = project.warehouse.schema
    project.load("rows", ROWS)
    project.write("models/stops.sql", INPUT)
    project.write("models/mart.sql", "{{ dbt_calibration.calibrate(ref('stops'), 'stops', scored_at='scored_at') }}")
    settings = project.scorers["stops"] = scorer(
        "rows", source=None, model="stops", scored_at="scored_at", replay_from="2024-02-01", correct_drift=False
    )
    assert "calibration_has_no_drift" in project.build().complete().named("fail")
    del settings["replay_from"]
    project.dbt("parse").green()
    shutil.copytree(project.path / "target", project.path / "production")
    before, fits = project.query("select * from calibration_registry"), attempts(project, "stops")
    mart = project.query("select id, probability from mart")

    with project.in_schema(f"{production}_ci") as ci:
        assert not project.build(*SLIM).statuses
        settings["label"] = "missing"
        assert "`label` names the column missing" in project.build(*SLIM).output
        settings["label"] = "label"

        project.write("models/stops.sql", INPUT + " -- a comment")
        assert "calibration_has_no_drift" in project.build(*SLIM).complete().named("fail")
        assert_same_table(project.query(f"select * from {ci}.mart"), mart, ["id"])

        settings["pin"] = fits.calibrator_id[0]
        project.build(*SLIM).green()
        live = "select calibrator_id from %s.calibration_calibrators where is_live"
        assert project.query(live % ci).calibrator_id.item() == settings["pin"]

    with project.in_schema(f"{production}_dev") as dev:
        project.build("--defer", "--state", "production").green()
        assert project.query(live % dev).calibrator_id.item() == settings["pin"]
        assert_same_table(project.query(f"select * from {dev}.mart"), mart[mart.id % 25 == 0], ["id"])

    assert_same_table(project.query("select * from calibration_registry"), before, RECORD)
    project.build(*SLIM).green()
    assert project.query(live % production).calibrator_id.item() == settings["pin"]
    assert project.query("select * from calibration_registry where event = 'pin'").shape[0] == 1


@pytest.fixture(scope="module")
def shop(new_project):
    """Two builds. Before the second, `stops` gets new rows, right labels and a second version, and `other` breaks."""
    project = new_project()
    rows = labelled(9000, 0).assign(
        version=lambda rows: np.where(rows.id < 3000, "v1", np.where(rows.id < 6000, "v2", "v3"))
    )
    wrong = rows.label.where(rows.version == "v1").fillna(labelled(9000, 0, np.sqrt).label).where(rows.version != "v3")
    project.scorers = {
        "stops": scorer("stops", version="version", refit="manual"),
        "other": scorer("other"),
    }
    guarded = documented("teams", "A circuit breaker", "sql")
    for name in project.scorers:
        project.write(
            f"models/on_{name}.sql",
            "{{ config(materialized='table') }}" + guarded.replace("stops", name).replace("0.9", "0.5"),
        )
        project.write(f"models/after_{name}.sql", f"select * from {{{{ ref('on_{name}') }}}}")
    incremental = documented("teams", "Incremental models", "sql")
    project.write(
        "models/kept.sql", incremental.replace("select scores.id,", "select '{{ invocation_id }}' as build, scores.id,")
    )
    project.write("models/candidates.sql", "select id, score from {{ source('inputs', 'other') }}")
    project.write(
        "models/approved.sql",
        "{{ dbt_calibration.require_healthy('other') }} with served as"
        " ({{ dbt_calibration.calibrate(ref('candidates'), 'other') }}) select * from served where probability > 0.9",
    )
    project.write("models/approved.yml", documented("teams", "Unit tests", "yaml"))
    project.load("stops", rows.assign(label=wrong)[10:].query("id < 8000"))
    project.load("other", rows)
    first = project.build().green()
    before = {name: project.query(f"select * from {name}") for name in ["kept", "on_other"]}
    project.query("delete from stops; insert into stops select * from other; update other set label = 1 - label")
    return project, first, before, project.build("--quiet")


@pytest.mark.thorough
def test_a_model_waits_for_its_own_scorer_and_no_other(shop):
    project, _, before, run = shop
    assert run.named("error") == {"on_other", "approved"}
    assert run.named("skipped") == {"after_other"}
    assert "Calibration scorer 'other': The gate has_signal failed" in run.output.split("in model on_other")[-1]
    assert_same_table(project.query("select * from on_other"), before["on_other"], ["id"])


@pytest.mark.thorough
def test_a_unit_test_serves_its_own_steps(shop):
    assert shop[1].statuses["approved"] in ("pass", "success")
    assert "PASS approved::approves_only_likely_stops" in shop[1].output


@pytest.mark.thorough
def test_the_incremental_pattern_takes_exactly_the_rows_that_changed(shop):
    project, _, before, _ = shop
    kept = project.query("select * from kept").astype({"id": int}).sort_values("id", ignore_index=True)
    assert_same_table(kept, served(project, "stops")[["id", "probability", "calibrator_id"]], ["id"])
    assert attempts(project, "stops").is_withdrawn.any()
    assert list(kept.id[kept.build == before["kept"].build[0]]) == list(range(10, 3000))


@pytest.mark.thorough
def test_the_sentence_reaches_a_quiet_log_the_results_and_a_webhook(shop):
    project, _, _, run = shop
    sentence = "the score is inverted, so negate it"
    assert sentence in run.output.split("in model")[0]
    results = json.loads((project.path / "target/run_results.json").read_text())["results"]
    assert any(sentence in result["compiled_code"] for result in results if result["status"] == "fail")

    posts = []

    class Chat(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Chat) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        environment = {
            "WEBHOOK_URL": f"http://127.0.0.1:{server.server_port}",
            "PATH": f"{BIN}:{os.environ['PATH']}",
            "no_proxy": "*",
        }
        subprocess.run(
            ["bash", "-c", documented("teams", "Alerts", "sh")],
            cwd=project.path,
            env=os.environ | QUIET | environment,
            check=True,
        )
        server.shutdown()
    assert len(posts) == 1
    assert "error: other: The gate has_signal failed" in posts[0]["text"]


def test_settings_behave_as_the_rest_of_dbt_does(project):
    project.load("rows", labelled(1000, 0))
    project.write("dbt_packages/fleet/dbt_project.yml", "{name: fleet, config-version: 2, version: 1.0.0}")
    project.write(
        "dbt_packages/fleet/models/halts.sql",
        f"""select id as "Id", score as "Raw Score", label as "a ""label", id % 2 as "user" from {project.warehouse.schema}.rows""",
    )
    project.environment["MODEL_VERSION"] = "v7"
    settings = {
        "id": "Id",
        "score": "Raw Score",
        "label": 'a "label',
        "segments": "{{ var('watched', ['user']) }}",
        "version": "'{{ env_var('MODEL_VERSION') }}'",
        "min_labels": "{{ 500 if target.name == 'test' else 5000 }}",
        "pin": "{{ env_var('NO_SUCH_PIN', '') }}",
    }
    project.scorers = {"named": {"model": "halts", **settings}, "paired": {"model": ["fleet", "halts"], **settings}}
    project.write("models/mine.sql", "{{ dbt_calibration.calibrate(ref('halts'), 'named', version=\"'v7'\") }}")
    project.build().green()
    assert list(project.query("select * from calibration_calibrators where is_live").scorer_version) == ["v7", "v7"]
    assert set(project.query("select * from calibration_expected_counts").segment_value.dropna()) == {"0", "1"}
    mine = project.query('select probability from mine order by "Id"').probability
    np.testing.assert_allclose(mine.astype(float), served(project, "paired").probability)
    assert mine.notna().all()

    project.config["vars"] = {"shop": {"calibration_scorers": project.scorers}}
    assert "Move it directly under `vars:`" in project.dbt("parse").output


@pytest.mark.thorough
def test_one_line_leaves_only_the_macros(project):
    project.load("rows", labelled(1000, 0))
    project.config = yaml.safe_load(documented("teams", "Only the metric macros", "yaml"))
    project.write("models/measured.sql", "{{ dbt_calibration.metrics(source('inputs', 'rows'), 'score', 'label') }}")
    assert project.build("--warn-error").green().statuses == {"measured": "success"}
    project.dbt("compile").green()
    assert project.query("select n from measured").n.item() == 1000


def test_an_engine_that_cannot_do_the_build_says_so_at_once(project, engine):
    project.load("rows", pd.DataFrame({"id": [1], "score": [0.5], "label": [1]}))
    project.scorers["stops"] = scorer("rows")
    if engine == "duckdb":
        project.query("create macro version() as 'v1.5.6'")
        steps = [("select 1", "needs DuckDB 2.0 or later, and this is 1.5.6")]
    else:
        project.target["user"] = role = f"{project.warehouse.schema}_role"
        project.query(f"create role {role} login; grant create on database postgres to {role}")
        project.query(f"grant all on schema {project.warehouse.schema} to {role}; grant select on rows to {role}")
        steps = [
            ("create table calibration_registry (record text)", "which this role may not read and write"),
            (f"grant all on calibration_registry to {role}", "which only its owner may do"),
        ]
    for statement, words in steps:
        project.query(statement)
        run = project.dbt("run")
        assert run.named("error", "success") == {"int_calibration_scan"}
        assert words in run.output
