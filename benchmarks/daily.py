"""An ordinary day's build, with a short history, a long one and one of many segment values, beside `dbt parse`."""

from contextlib import ExitStack
from datetime import date, timedelta
from functools import partial

from benchmarks.results import finish, print_table, scratch_project
from benchmarks.tables import add_rows
from benchmarks.timing import Figures, alternating, seconds, timed_build
from harness.project import Project, scorer

LAST_DAY = date(2025, 6, 10)
# Rows a day, days, and values of the first segment.
HISTORIES = {
    "6 million rows in 90 days": (66_667, 90, 12),
    "60 million rows in 900 days": (66_667, 900, 12),
    "Three years of 2,000 segment values": (2000, 1095, 2000),
}
# These relations are views here, so their readers do some of the work.
READS = {
    "Reading the whole scorer's drift, s": "from calibration_drift where segment_name is null",
    "Reading every expected count, s": "select sum(expected_upper) from calibration_expected_counts",
}


def prepare(project: Project, per_day: int, n_days: int, depots: int) -> None:
    """Two segments and a bad row. Every day after the first month is watched for drift."""
    first_day = LAST_DAY - timedelta(n_days - 1)
    add_rows(project, n_days * per_day, str(first_day), n_days, depots=depots)
    project.query("update stops set score = null where id = 5")
    project.scorers["stops"] = scorer("stops", scored_at="scored_at", segments=["depot", "device"])
    project.dbt("run", "--select", "+int_calibration_registrations", as_of=str(first_day + timedelta(30))).green()
    project.build().complete()


def next_day(project: Project, per_day: int, depots: int) -> Figures:
    last_id, last_day = project.query("select max(id), max(scored_at)::date from stops").iloc[0]
    add_rows(project, per_day, f"{last_day + timedelta(1):%F}", 1, first_id=last_id + 1, depots=depots)
    figures = timed_build(project) | {"parse": seconds(lambda: project.dbt("parse").green())}
    return figures | {name: seconds(partial(project.query, query)) for name, query in READS.items()}


def main() -> None:
    sides = {}
    with ExitStack() as stack:
        for name, (per_day, n_days, depots) in HISTORIES.items():
            project = stack.enter_context(scratch_project())
            prepare(project, per_day, n_days, depots)
            sides[name] = partial(next_day, project, per_day, depots)
        found = alternating(sides)
    short, long, wide = found.values()
    print_table(
        "A daily build",
        [
            {
                "History": name,
                "dbt's elapsed_time, s": f"{side['elapsed']:.1f}",
                "Over the first row's": f"{side['elapsed'] / short['elapsed']:.2f}",
                "Whole command, s": f"{side['command']:.1f}",
                "Over `dbt parse`": f"{side['command'] / side['parse']:.1f}",
                **{read: f"{side[read]:.1f}" for read in READS},
            }
            for name, side in found.items()
        ],
    )
    finish(
        {
            "ten times the history: at most 1.25 times as long": long["elapsed"] <= 1.25 * short["elapsed"],
            "at most 2.2 times as long as dbt parse": short["command"] <= 2.2 * short["parse"],
            "2,000 segment values: under 15 s": wide["command"] < 15,
        }
    )


if __name__ == "__main__":
    main()
