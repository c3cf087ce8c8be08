"""What the harness needs from an engine, and DuckDB's version of it."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd


class Warehouse(ABC):
    schema: str

    @abstractmethod
    def profile(self) -> dict[str, Any]:
        """The dbt target."""

    @abstractmethod
    def load(self, table: str, rows: pd.DataFrame) -> None:
        """Replace a table."""

    @abstractmethod
    def query(self, sql: str) -> pd.DataFrame:
        """Run a statement in the target's schema."""


class DuckDB(Warehouse):
    schema = "main"

    def __init__(self, path: Path, **settings: str) -> None:
        self.path = path
        self.settings = settings

    def profile(self) -> dict[str, Any]:
        return {"type": "duckdb", "path": str(self.path), "threads": 1, "settings": self.settings}

    def load(self, table: str, rows: pd.DataFrame) -> None:
        with duckdb.connect(self.path) as connection:
            connection.register("loaded", rows)
            connection.execute(f"create or replace table {table} as from loaded")

    def query(self, sql: str) -> pd.DataFrame:
        with duckdb.connect(self.path) as connection:
            connection.execute("set enable_progress_bar = false")
            return connection.execute(sql).df()
