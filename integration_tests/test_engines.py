"""The same rows give the same answers on every engine and in every time zone."""

import hashlib
import json
import re
from contextlib import chdir

import pandas as pd
import pytest
from references import assert_same_table, attempts

from dbt_calibration import Calibrators
from dbt_calibration.export import export
from dbt_calibration.page import render
from dbt_calibration.warehouse import Warehouse
from harness.inline import DbtError
from harness.project import ROOT, Project, scorer
from harness.runners import in_new_process, in_this_process
from harness.scenario import COMPARED, ODD, live_through_two_refits
from harness.simulate import daily


@pytest.fixture(scope="module")
def spring(new_project, engine):
    """On DuckDB itself, it runs in a far time zone and another locale."""
    project = new_project()
    project.environment = {"TZ": "Pacific/Kiritimati", "LC_ALL": "C"}
    if engine == "duckdb":
        project.runner = in_new_process
    return project, *live_through_two_refits(project)


@pytest.mark.everywhere
@pytest.mark.slow
def test_the_same_answers_as_duckdb_in_utc(spring, tmp_path):
    _, runs, results = spring
    reference = Project(tmp_path, runner=in_this_process)
    expected_runs, expected = live_through_two_refits(reference)

    assert set(expected["calibration_calibrators"].verdict) == {"promoted", "rejected"}
    assert {"replay", "scheduled", "correction"} <= set(expected["calibration_calibrators"].reason)
    assert {"ok", "warning", "drift"} <= set(expected["calibration_drift"].status)
    assert "invalid_score" in set(expected["calibration_scores"].calibration_status)
    assert runs == expected_runs
    for name, table in expected.items():
        # The default hold-out is by each engine's own hash.
        sides = [side[side.scorer != "hashed"] if "scorer" in side else side for side in [results[name], table]]
        assert_same_table(*sides, COMPARED[name][0].split(", "), name)


@pytest.mark.everywhere
@pytest.mark.slow
def test_the_default_holdout_takes_a_fifth(spring):
    assert attempts(spring[0], "hashed").n_holdout.item() == pytest.approx(600, abs=70)


@pytest.mark.not_duckdb
@pytest.mark.snowflake
@pytest.mark.bigquery
@pytest.mark.databricks
def test_an_ordinary_day_keeps_the_same_answers(spring, engine):
    project, runs, results = spring
    assert project.build(sort_limit=5000).complete().statuses == runs[-1]
    days = project.query(f"select * from {project.warehouse.work}.int_calibration_scan")
    assert days.read_from.notna().any()
    assert engine != "databricks" or project.query(f"show tables in {project.warehouse.work} like '*__kept'").empty
    for name in ["calibration_drift", "calibration_policy", "calibration_input_issues"]:
        keys, others = COMPARED[name]
        assert_same_table(project.query(f"select {keys}, {others} from {name}"), results[name], keys.split(", "), name)


@pytest.mark.not_duckdb
@pytest.mark.snowflake
def test_the_report_the_export_and_the_operations_run(spring):
    project = spring[0]
    with chdir(project.path):
        warehouse = Warehouse([])
        assert "orrected since" in render(warehouse, print)
        exported = Calibrators(json.loads(export(warehouse, print))["scorers"])
    mine = project.query("select * from mine").tail(1)
    assert 0 < exported.predict(ODD, mine.score, by=mine).item() < 1
    assert "Method isotonic" in project.dbt("run-operation", "calibration_summary").green().output
    project.dbt("run-operation", "calibration_rename", "--args", "{scorer: hashed, to: turned}").green()
    project.dbt("run-operation", "calibration_reset", "--args", "{scorer: kinds}").green()
    assert len(attempts(project, "turned")) == 1
    assert not project.query("select * from calibration_timeline where scorer = 'kinds.other'").is_live.any()


@pytest.mark.not_duckdb
@pytest.mark.snowflake
def test_a_registry_is_copied_to_another_schema(spring):
    project = spring[0]
    with project.in_schema(f"{project.warehouse.schema}_copy") as copy:
        project.dbt(
            "run-operation", "calibration_copy_registry", "--args", f"{{schema: {project.warehouse.schema}}}"
        ).green()
    sizes = [
        len(project.query(f"select * from {schema}.calibration_registry"))
        for schema in [copy, project.warehouse.schema]
    ]
    assert sizes[0] == sizes[1]


@pytest.mark.bigquery
@pytest.mark.not_duckdb
@pytest.mark.parametrize(
    ("planted", "words"),
    [
        ("cast(1 as double precision)", "Syntax error"),
        ("cast(true as float64)", "Invalid cast"),
        ("sum(1) over (partition by x)", "Partitioning by expressions of type"),
        ("cast(x as decimal(28, 3))", "Parameterized"),
    ],
)
def test_the_analyzer_refuses_what_bigquery_would(inline, planted, words):
    with pytest.raises(DbtError, match=words):
        inline.select(f"select {planted} as planted from (select 0.5 as x)")


@pytest.mark.snowflake
@pytest.mark.not_duckdb
def test_the_emulator_is_as_strict_as_snowflake_where_it_matters(inline):
    row = inline.select("select 1 / 3 as exact, 1 / cast(3 as double) as floating, greatest(1, null) as larger").iloc[0]
    assert list(row.fillna(-1)) == [0.333333, 1 / 3, -1]
    with pytest.raises(DbtError, match="name of an outer one"):
        inline.select("with t as (select 1 as x), u as (with t as (select 2 as x) select * from t) select * from u")


@pytest.mark.snowflake
@pytest.mark.not_duckdb
def test_numbers_and_times_are_read_as_snowflake_documents(inline):
    row = inline.select(
        "select {{ dbt_calibration._read_number('cast(0.25 as decimal(5, 2))') }} as fixed,"
        """ {{ dbt_calibration._read_timestamp("'2024/03/14 08:30:00 UTC'") }} as moment"""
    ).iloc[0]
    assert (row.fixed, str(row.moment)) == (0.25, "2024-03-14 08:30:00")


@pytest.mark.postgres
def test_an_empty_build_is_valid_where_dbt_names_its_subqueries(project):
    """There a `ref` under --empty ends in an alias, and cannot take another."""
    project.load("stops", daily("2024-01-01", "2024-01-02", 10, 0))
    project.scorers["stops"] = scorer("stops", scored_at="scored_at", calibrate_by=["depot"])
    for name, call in {"mine": "calibrate(%s, 'stops')", "measured": "metrics(%s, 'score', 'label')"}.items():
        project.write(f"models/{name}.sql", "{{ dbt_calibration." + call % "source('inputs', 'stops')" + " }}")
    assert project.build("--empty").green().named("success") >= {"mine", "measured", "calibration_drift"}


def test_another_adapter_is_refused_unless_it_is_tried(project):
    project.load("stops", daily("2024-01-01", "2024-01-02", 10, 0))
    project.scorers["stops"] = scorer("stops")
    check = project.package / "macros/queries/check_engine.sql"
    check.write_text(check.read_text().replace("adapter.type()", "'redshift'"))
    run = project.dbt("run")
    assert "does not support the adapter redshift" in run.output
    assert not run.named("success")
    project.dbt("run", "--select", "int_calibration_scan", try_adapter=True).green()


@pytest.mark.slow
def test_the_portable_macros_give_the_same_answers(project, tmp_path):
    """An adapter without macros of its own gets every `default__` one. Here DuckDB is made to use them."""
    sources = "".join(path.read_text() for path in (ROOT / "macros/engines").glob("*.sql"))
    overrides = re.findall(r"{% macro duckdb__(\w+)\((.*?)\)", sources)
    assert len(overrides) >= 8
    project.write(
        "macros/portable.sql",
        "".join(
            f"{{% macro duckdb__{name}({arguments}) %}}{{{{ return(dbt_calibration.default__{name}({arguments})) }}}}{{% endmacro %}}"
            for name, arguments in overrides
            if name != "runs_python"
        ),
    )
    results = []
    for side in [project, Project(tmp_path, runner=in_this_process)]:
        side.load("stops", daily("2024-01-01", "2024-03-20", 100, 0).assign(label=lambda rows: rows.label == 1))
        side.scorers = {
            "stops": scorer(
                "stops", scored_at="scored_at", holdout="id % 5 = 0", replay_from="2024-02-01", segments=["depot"]
            ),
            "hashed": scorer("stops"),
        }
        side.build(sort_limit=3000).green()
        results.append(
            {name: side.query(f"from calibration_{name} where scorer = 'stops'") for name in ["scores", "drift"]}
        )
    for name, table in results[1].items():
        assert_same_table(
            results[0][name], table.drop(columns="calibrator_id"), COMPARED[f"calibration_{name}"][0].split(", "), name
        )
    assert (
        "md5"
        in (project.path / "target/run/dbt_calibration/models/working/judge/int_calibration_pools.sql").read_text()
    )
    assert attempts(project, "hashed").n_holdout.item() == pytest.approx(8000 / 5, rel=0.07)


@pytest.mark.postgres
@pytest.mark.spark
def test_the_portable_hash_is_an_md5_spread_over_the_whole_range(inline):
    inline.project.load("ids", pd.DataFrame({"id": range(500)}))
    rows = inline.select(
        "select id, {{ dbt_calibration.default__small_hash(['id']) }} as hashed from {{ target.schema }}.ids order by id"
    )
    assert list(rows.hashed) == [8 * int(hashlib.md5(str(id).encode()).hexdigest()[:7], 16) for id in range(500)]


@pytest.mark.postgres
@pytest.mark.spark
def test_a_time_is_read_rightly_or_not_at_all(inline, engine):
    moments = {
        "2024-03-14 08:30:00 Asia/Tokyo": "2024-03-13 23:30:00",
        "2024-03-14 08:30:00": "2024-03-14 08:30:00",
        "2024-03-10T02:30:00Z": "2024-03-10 02:30:00",
        "2024-03-10 01:30:00.5-05:00": "2024-03-10 06:30:00",
        "2024-03-10 02:30:00": "2024-03-10 02:30:00",
        "2024-03-14": "2024-03-14 00:00:00",
        "2024-03-14 08:30:00 CST": None,
        "08:30:00 Asia/Tokyo": None,
        "14-03-24": None,
    }
    inline.project.load(
        "moments", pd.DataFrame({"id": range(len(moments)), "moment": list(moments), "number": 20240314})
    )
    # PostgreSQL refuses a number outright, and its test server is in a far zone already.
    number = "moment" if engine == "postgres" else "number"
    if engine == "spark":
        inline.project.query("set time zone 'America/New_York'")
    try:
        rows = inline.select(
            "select {{ dbt_calibration._as_text(dbt_calibration._read_timestamp('moment')) }} as moment,"
            f" {{{{ dbt_calibration._read_timestamp('{number}') }}}} is null as has_no_date"
            " from {{ target.schema }}.moments order by id"
        )
    finally:
        if engine == "spark":
            inline.project.query("set time zone 'UTC'")
    assert [None if pd.isna(moment) else str(moment)[:19] for moment in rows.moment] == list(moments.values())
    assert engine == "postgres" or rows.has_no_date.all()
