"""A first build on Spark, beside MLlib's IsotonicRegression on a cluster of the same size."""

import time
from collections.abc import Callable
from functools import partial

from pyspark.ml.evaluation import BinaryClassificationEvaluator
from pyspark.ml.regression import IsotonicRegression
from pyspark.sql import functions

from benchmarks.results import finish, print_table, scratch_project
from benchmarks.timing import Figures, alternating, apart, seconds, timed_build
from harness.project import scorer
from harness.spark import Spark, spark_cluster

# MLlib runs out of memory at 70 million.
N = 50_000_000
CLUSTER = {
    "spark.master": "local-cluster[2,1,4096]",
    "spark.executor.memory": "4g",
    "spark.sql.shuffle.partitions": "2",
}


def run_package(warehouse: Spark) -> Figures:
    with scratch_project(in_process=True) as project:
        project.warehouse = warehouse
        project.tables.add("stops")
        project.scorers["stops"] = scorer("stops", holdout="id % 5 = 0", method="isotonic")
        build = timed_build(project)["command"]
    read = seconds(lambda: warehouse.query("select sum(probability) from calibration_scores"))
    brier = warehouse.query("select brier_cal from calibration_calibrators").brier_cal.item()
    return {"seconds": build + read, "brier": brier}


def run_mllib(warehouse: Spark) -> Figures:
    """The same steps as the scikit-learn recipe."""
    rows = warehouse.session.table(f"{warehouse.schema}.stops")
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


def on_new_cluster(run: Callable[[Spark], Figures]) -> Figures:
    """So that no run gains or loses by what an earlier one left in the JVM."""
    with spark_cluster(CLUSTER) as session:
        warehouse = Spark(session, "benchmark")
        warehouse.query(
            "create table stops using parquet as select id, score, cast(rand(2) < score * score as double) as label"
            f" from (select id, rand(1) as score from range(0, {N}, 1, 4))"
        )
        return run(warehouse)


def main() -> None:
    sides = {"MLlib": run_mllib, "The package": run_package}
    found = alternating({name: partial(apart, on_new_cluster, run) for name, run in sides.items()})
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
