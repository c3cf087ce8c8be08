"""A first build on Spark, beside MLlib's IsotonicRegression on the same cluster."""

import time
from functools import partial
from typing import Any

from pyspark.ml.evaluation import BinaryClassificationEvaluator
from pyspark.ml.regression import IsotonicRegression
from pyspark.sql import functions

from benchmarks.results import finish, print_table, scratch_project
from benchmarks.timing import Figures, alternating, forget, seconds, timed_build
from harness.project import Project, scorer
from harness.runners import in_this_process
from harness.spark import Spark, spark_cluster

# MLlib loses its executors at 50 million.
N = 40_000_000
CLUSTER = {
    "spark.master": "local-cluster[2,1,4096]",
    "spark.executor.memory": "4g",
    "spark.sql.shuffle.partitions": "2",
}


def run_package(project: Project) -> Figures:
    forget(project, is_parsed=False)
    build = timed_build(project)["command"]
    read = seconds(lambda: project.query("select sum(probability) from calibration_scores"))
    brier = project.query("select brier_cal from calibration_calibrators").brier_cal.item()
    return {"seconds": build + read, "brier": brier}


def run_mllib(rows: Any) -> Figures:
    """The same steps as the scikit-learn recipe."""
    start = time.perf_counter()
    model = IsotonicRegression(featuresCol="score", predictionCol="probability").fit(rows.where("id % 5 <> 0"))
    predicted = model.transform(rows)
    predicted.agg(functions.sum("probability")).collect()
    held_out = predicted.where("id % 5 = 0")
    for column in ["score", "probability"]:
        BinaryClassificationEvaluator(rawPredictionCol=column).evaluate(held_out)
        bins = held_out.groupBy(functions.expr(f"floor({column} * 10)")).agg(
            functions.expr(f"sum(label - {column}) as gap"), functions.expr(f"sum(pow(label - {column}, 2)) as error")
        )
        error = sum(row.error for row in bins.collect())
    return {"seconds": time.perf_counter() - start, "brier": error / (N / 5)}


def main() -> None:
    with spark_cluster(CLUSTER) as session, scratch_project() as project:
        project.warehouse = Spark(session, "benchmark")
        project.runner = in_this_process
        project.query(
            "create table stops using parquet as select id, score, cast(rand(2) < score * score as double) as label"
            f" from (select id, rand(1) as score from range(0, {N}, 1, 4))"
        )
        project.tables.add("stops")
        project.scorers["stops"] = scorer("stops", holdout="id % 5 = 0", method="isotonic")
        found = alternating(
            {
                "MLlib": partial(run_mllib, session.table("benchmark.stops")),
                "The package": partial(run_package, project),
            }
        )
    mllib, package = found.values()
    print_table(
        f"{N:,} rows on Spark, with two executors of one core",
        [
            {
                "Side": name,
                "Seconds": f"{side['seconds']:.0f}",
                "Ratio to MLlib": f"{side['seconds'] / mllib['seconds']:.2f}",
                "Held-out Brier": f"{side['brier']:.6f}",
            }
            for name, side in found.items()
        ],
    )
    finish(
        {
            "both sides reach the same Brier score": abs(package["brier"] - mllib["brier"]) < 1e-5,
            "no slower than MLlib": package["seconds"] <= mllib["seconds"],
        }
    )


if __name__ == "__main__":
    main()
