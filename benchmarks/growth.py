"""How a build's time grows with ten times the history, the scorers or the segments."""

import time
from datetime import date, timedelta

from benchmarks.results import finish, print_table, scratch_project
from benchmarks.tables import add_rows
from harness.project import Project, scorer

ROWS_A_DAY = 111_111
LAST_DAY = date(2025, 6, 10)


def timed_build(project: Project) -> float:
    start = time.perf_counter()
    project.build().complete()
    return time.perf_counter() - start


def daily_build(n_days: int) -> float:
    """The best of three days, each with new rows and no refit. The whole history is watched for drift."""
    first_day = LAST_DAY - timedelta(n_days - 1)
    with scratch_project() as project:
        add_rows(project, n_days * ROWS_A_DAY, str(first_day), n_days)
        project.scorers["stops"] = scorer("stops", scored_at="scored_at", window_days=30, replay_from=str(first_day))
        timed_build(project)
        times = []
        for day in range(3):
            add_rows(project, ROWS_A_DAY, str(LAST_DAY + timedelta(day + 1)), 1, first_id=(n_days + day) * ROWS_A_DAY)
            times.append(timed_build(project))
        return min(times)


def first_build(n_scorers: int = 1, depots: int = 1) -> float:
    with scratch_project() as project:
        add_rows(project, 1_000_000, "2025-01-01", 180, depots=depots)
        settings = scorer("stops", scored_at="scored_at", segments=["depot"], replay_from="2025-04-01")
        project.scorers = {f"stops_{place}": dict(settings) for place in range(n_scorers)}
        return timed_build(project)


def main() -> None:
    cases = {
        "A daily build: 90 days (10 million rows), then 900": (daily_build(90), daily_build(900), 1.5),
        "A first build on a million rows: 3 scorers, then 30": (
            first_build(n_scorers=3),
            first_build(n_scorers=30),
            12,
        ),
        "The same: 200 segment values, then 2,000": (first_build(depots=200), first_build(depots=2000), 12),
    }
    print_table(
        "Ten times as much",
        [
            {
                "What grows": name,
                "Before, s": f"{small:.1f}",
                "After, s": f"{large:.1f}",
                "Ratio": f"{large / small:.2f}",
            }
            for name, (small, large, _) in cases.items()
        ],
    )
    finish({f"{name}: at most {limit} times": large <= limit * small for name, (small, large, limit) in cases.items()})


if __name__ == "__main__":
    main()
