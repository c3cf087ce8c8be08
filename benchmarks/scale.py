"""A whole first build on DuckDB, and a read of every probability, beside the scikit-learn recipe."""

import resource
from collections.abc import Callable
from functools import partial
from typing import Any

import duckdb

from benchmarks.recipe import run_recipe
from benchmarks.results import finish, print_table, scratch_project
from benchmarks.tables import add_rows
from benchmarks.timing import Figures, alternating, apart, forget, seconds, timed_build
from harness.project import Project, Settings, scorer
from harness.warehouses import DuckDB

N = 100_000_000
MEMORY_LIMIT = "2GB"
CASES: dict[str, Settings] = {
    "Defaults": {},
    "Two segments and a month of watched days": {"segments": ["depot", "device"], "replay_from": "2025-03-01"},
}


def run_package(project: Project, settings: Settings) -> Figures:
    project.scorers["stops"] = scorer("stops", scored_at="scored_at", **settings)
    forget(project, is_parsed=False)
    build = timed_build(project)
    with duckdb.connect(project.path / "warehouse.duckdb", config={"memory_limit": MEMORY_LIMIT}) as connection:
        connection.execute("set enable_progress_bar = false")
        read = seconds(connection.sql("select sum(probability) from calibration_scores").fetchall)
    facts = project.query(
        f"select min(brier_cal) as brier, (select count(*) from {project.warehouse.work}.int_calibration_points) as n"
        " from calibration_calibrators"
    )
    return {
        "seconds": build["command"] + read,
        "start_seconds": build["command"] - build["elapsed"],
        "read_seconds": read,
        "brier_cal": facts.brier.item(),
        "n_points": facts.n.item(),
    }


def with_peak_memory(work: Callable[..., Figures], *arguments: Any) -> Figures:
    figures = work(*arguments)
    kilobytes = max(resource.getrusage(who).ru_maxrss for who in [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return {**figures, "gigabytes": kilobytes / 1e6}


def main() -> None:
    with scratch_project() as project:
        database = project.path / "warehouse.duckdb"
        add_rows(project, N, "2025-01-01", 90)
        project.warehouse = DuckDB(database, memory_limit=MEMORY_LIMIT)
        measured = partial(apart, with_peak_memory)
        sides = {name: partial(measured, run_package, project, settings) for name, settings in CASES.items()}
        found = alternating(sides | {"The recipe": partial(measured, run_recipe, database)})
    recipe = found["The recipe"]
    print_table(
        f"{N:,} rows, with the package under a memory_limit of {MEMORY_LIMIT}",
        [
            {
                "Side": name,
                "Seconds": f"{side['seconds']:.1f}",
                "Times as fast": f"{recipe['seconds'] / side['seconds']:.2f}",
                "Of that, start-up and parsing": f"{side.get('start_seconds', 0):.1f}",
                "Every probability, s": f"{side['read_seconds']:.1f}",
                "Peak memory, GB": f"{side['gigabytes']:.1f}",
            }
            for name, side in found.items()
        ],
    )
    targets: dict[str, bool] = {}
    for name in CASES:
        targets |= {
            f"{name}: the recipe's Brier score": abs(found[name]["brier_cal"] - recipe["brier_cal"]) < 1e-3,
            f"{name}: at least 3 times as fast": recipe["seconds"] >= 3 * found[name]["seconds"],
            f"{name}: Python sees under 5% of the rows": found[name]["n_points"] < 0.05 * N,
            f"{name}: read at least 3 times as fast": recipe["read_seconds"] >= 3 * found[name]["read_seconds"],
        }
    finish(targets)


if __name__ == "__main__":
    main()
