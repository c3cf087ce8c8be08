"""The calibration-report command line."""

import argparse
import sys
import tempfile
from pathlib import Path

DBT_OPTIONS = ["project-dir", "profiles-dir", "profile", "target", "vars"]


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="calibration-report", description="Write one offline HTML page about the calibrators of a dbt project."
    )
    parser.add_argument("-o", "--output", type=Path, default=Path("report.html"), help="default: %(default)s")
    for name in DBT_OPTIONS:
        parser.add_argument(f"--{name}", dest=name, help="as for dbt")
    arguments = vars(parser.parse_args())
    output = arguments["output"].resolve()
    if output.is_dir() or not output.parent.is_dir():
        parser.error(f"{output} cannot be written: name a file in a folder that exists")

    progress("Loading the dbt project")
    # These take seconds to import, which --help and the first line of progress should not wait for.
    from dbt_calibration.page import render
    from dbt_calibration.warehouse import ReportError, Warehouse

    options = [f"--{name}={arguments[name]}" for name in DBT_OPTIONS if arguments[name]]
    try:
        # A scratch target folder leaves the artifacts of the user's last build as they are.
        with tempfile.TemporaryDirectory() as scratch:
            tables = Warehouse([*options, f"--target-path={scratch}", f"--log-path={scratch}"]).read(progress)
        output.write_text(render(tables, progress), encoding="utf-8")
    except (ReportError, OSError) as error:
        sys.exit(f"calibration-report: {error}")
    progress(f"Wrote {output}")
