"""What the benchmarks of speed share."""

import json
import shutil
import time
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import Any, TypeVar

from harness.project import Project

ROUNDS = 3
Figures = dict[str, float]
Name = TypeVar("Name", bound=Hashable)


def alternating(sides: Mapping[Name, Callable[[], Figures]]) -> dict[Name, Figures]:
    """Each side's medians, from rounds in which they take turns."""
    rounds = [{name: side() for name, side in sides.items()} for _ in range(ROUNDS)]
    return {name: {key: median(found[name][key] for found in rounds) for key in rounds[0][name]} for name in sides}


def apart(work: Callable[..., Figures], *arguments: Any) -> Figures:
    """In a process of its own, so that no run inherits another's memory or warmth."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return pool.submit(work, *arguments).result()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def timed_build(project: Project, *arguments: str) -> Figures:
    """The whole `command`, dbt's own `elapsed` time, and that of each node by its name."""
    command = seconds(lambda: project.build(*arguments).green())
    results: dict[str, Any] = json.loads((project.path / "target/run_results.json").read_text())
    nodes = {node["unique_id"].split(".")[2]: node["execution_time"] for node in results["results"]}
    return nodes | {"command": command, "elapsed": results["elapsed_time"]}


def forget(project: Project, is_parsed: bool = True) -> None:
    """The next build starts from nothing."""
    project.query("drop table if exists calibration_registry")
    project.query(f"drop schema if exists {project.warehouse.work} cascade")
    if not is_parsed:
        shutil.rmtree(project.path / "target", ignore_errors=True)
