"""A Spark cluster with executor processes on loopback, and schemas in it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import duckdb
import pandas as pd
import pyspark
from pyspark.sql import SparkSession

from harness.warehouses import Warehouse


@contextmanager
def spark_cluster(executor_megabytes: int = 1024) -> Iterator[Any]:
    """Start two executors and a driver, yield the session and stop them."""
    if not shutil.which("java") and "JAVA_HOME" not in os.environ:
        raise RuntimeError("Spark needs Java 17 or 21: apt-get install default-jre-headless")
    environment = {
        "SPARK_HOME": str(Path(pyspark.__file__).parent),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "localhost",
        "SPARK_SCALA_VERSION": "2.13",
    }
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, environment):
        builder = SparkSession.builder.master(f"local-cluster[2,1,{executor_megabytes}]")
        for name, value in {
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.memory": "3g",
            "spark.executor.memory": f"{executor_megabytes}m",
            "spark.log.level": "ERROR",
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.shuffle.partitions": "2",
            "spark.sql.warehouse.dir": f"{folder}/warehouse",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
        }.items():
            builder = builder.config(name, value)
        session = builder.getOrCreate()
        try:
            yield session
        finally:
            session.stop()


class Spark(Warehouse):
    def __init__(self, session: Any, schema: str) -> None:
        self.session = session
        self.schema = schema
        session.sql(f"create schema {schema}")

    def profile(self) -> dict[str, Any]:
        return {"type": "spark", "method": "session", "host": "localhost", "schema": self.schema, "threads": 2}

    def load(self, table: str, rows: pd.DataFrame) -> None:
        with tempfile.TemporaryDirectory() as folder:
            duckdb.from_df(rows).write_parquet(f"{folder}/rows.parquet")
            self.session.read.parquet(f"{folder}/rows.parquet").write.saveAsTable(
                f"{self.schema}.{table}", mode="overwrite"
            )

    def query(self, sql: str) -> pd.DataFrame:
        self.session.sql(f"use {self.schema}")
        result = self.session.sql(sql)
        return pd.DataFrame(result.collect(), columns=result.columns)
