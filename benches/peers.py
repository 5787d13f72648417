#!/usr/bin/env python3
"""RecTree in wasm beside its peers, on one split of one table, in one run.

    python3 benches/peers.py ml-1m/ratings.csv --items ml-1m/movies.dat [--large FILE.rtree] [--skip SVD++]

The table is CSV with a header, and starts with a numeric user, a numeric item and a rating. The first run installs
LensKit, Surprise and implicit from PyPI into .tools/peers, which takes several gigabytes. Nothing else should be running.
"""

import argparse
import io
import json
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".tools" / "peers"
PACKAGES = ["lenskit==2025.8.1", "scikit-surprise==1.1.5", "implicit==0.7.3"]
COMMAND = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "rectree"
TEST_SHARE, SEED, RUNS, STARTS, VISITORS, SHORT, LONG = 0.1, 1, 5, 15, 300, 20, 2000
ROWS = {
    "first": "Bytes to first list",
    "compiled": "The same, once the wasm is compiled",
    "later": "A later list",
    "changed": "when one rating has changed",
    "move": "for a visitor of another branch (90th percentile)",
    "long": "with 2,000 ratings",
    "bytes": "Bytes of wasm memory a rating, after all those",
}

if not sys.flags.isolated:
    from environment import rerun_in

    sys.exit(rerun_in(HOME, PACKAGES))

import implicit.als
import lenskit
import lenskit.als
import lenskit.data
import lenskit.knn
import lenskit.logging
import numpy as np
import pandas as pd
import scipy.sparse
import surprise
import threadpoolctl

Figures = dict[str, Any]
History = list[dict[str, Any]]


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def median_time(inputs: Iterable[Any], job: Callable[[Any], object]) -> float:
    times = []
    for given in inputs:
        start = time.perf_counter()
        job(given)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def histories(table: pd.DataFrame) -> dict[str, list[History]]:
    """Samples of real histories, and one long history made of the longest real ones."""

    def records(rows: pd.DataFrame) -> History:
        return [{"item": str(item), "rating": rating} for item, rating in zip(rows.item, rows.rating, strict=True)]

    counts = table.user.value_counts()
    users = counts[counts >= SHORT].sample(VISITORS, random_state=SEED).index
    short = table[table.user.isin(users)].groupby("user").sample(SHORT, random_state=SEED)
    long = pd.concat(table[table.user == user] for user in counts.index[:20]).drop_duplicates("item").head(LONG)
    return {"short": [records(rows) for _, rows in short.groupby("user")], "long": [records(long)] * 5}


def rectree(file: Path, table: pd.DataFrame, folder: Path) -> dict[str, Figures]:
    """The figures of the wasm, through the npm package, and of the native build."""
    (folder / "histories.json").write_text(json.dumps(histories(table)))

    def wasm(part: str, runs: int) -> Figures:
        script = ["node", "--import", "tsx", "benches/engine.ts", file, folder / "histories.json", part]
        return dict(pd.DataFrame(json.loads(run(*script)) for _ in range(runs)).median())

    native = run("cargo", "bench", "--quiet", "--bench", "native", "--", "rectree", file, folder / "histories.json")
    return {
        "wasm": wasm("all", RUNS) | wasm("first", STARTS),
        "wasm in a worker": wasm("worker", RUNS) | wasm("first in a worker", STARTS),
        "native": json.loads(native),
    }


def with_lenskit(scorer: Callable[[], Any], train: pd.DataFrame, test: pd.DataFrame) -> Figures:
    names = {"user": "user_id", "item": "item_id"}
    data = lenskit.data.from_interactions_df(train.rename(columns=names))
    first = median_time(range(3), lambda _: scorer().train(data))
    pipeline = lenskit.topn_pipeline(scorer(), predicts_ratings=True)
    pipeline.train(data)
    visitors = [pd.DataFrame(history).astype({"item": int}) for history in histories(train)["short"]]
    queries = [
        lenskit.data.RecQuery(history_items=lenskit.data.ItemList(v.item.values, rating=v.rating)) for v in visitors
    ]
    later = median_time(queries, lambda query: lenskit.recommend(pipeline, query, 10))
    lists = {tuple(lenskit.recommend(pipeline, query, 10).ids()) for query in queries[:5]}
    if len(lists) < 5:
        sys.exit("LensKit ignored the histories, so its times would mean nothing.")
    predictions = pd.Series(np.nan, index=test.index)
    for user, rows in test.groupby("user"):
        predictions[rows.index] = lenskit.predict(pipeline, user, lenskit.data.ItemList(rows.item.values)).scores()
    return {"first": first, "later": later, "predictions": predictions.values}


def with_implicit(train: pd.DataFrame) -> Figures:
    """Every rating counts as an interaction, so it predicts none. A visitor's factors are worked out for each list."""
    matrix = scipy.sparse.csr_matrix((np.ones(len(train), np.float32), (train.user, train.item)))

    def fitted() -> Any:
        model = implicit.als.AlternatingLeastSquares(random_state=SEED)
        model.fit(matrix, show_progress=False)
        return model

    def row(history: History) -> Any:
        items = [int(rating["item"]) for rating in history]
        return scipy.sparse.csr_matrix((np.ones(SHORT, np.float32), ([0] * SHORT, items)), (1, matrix.shape[1]))

    # As its manual asks: it has threads of its own.
    with threadpoolctl.threadpool_limits(1, "blas"):
        first, model = median_time(range(3), lambda _: fitted()), fitted()
        visitors = map(row, histories(train)["short"])
        later = median_time(visitors, lambda visitor: model.recommend(0, visitor, N=10, recalculate_user=True))
    return {"first": first, "later": later}


def with_surprise(algorithm: Any, train: pd.DataFrame, test: pd.DataFrame) -> Figures:
    reader = surprise.Reader(rating_scale=(train.rating.min(), train.rating.max()))
    first = median_time([surprise.Dataset.load_from_df(train, reader).build_full_trainset()], algorithm.fit)
    pairs = zip(test.user, test.item, strict=True)
    return {"first": first, "predictions": [algorithm.predict(user, item).est for user, item in pairs]}


def read(source: Path | io.StringIO) -> pd.DataFrame:
    return pd.read_csv(source, header=0, usecols=[0, 1, 2], names=["user", "item", "rating"], dtype={"rating": float})


def error(predictions: Any, train: pd.DataFrame, test: pd.DataFrame) -> float:
    """The RMSE, where a missing prediction counts as the mean."""
    known = np.nan_to_num(np.array(predictions, float), nan=train.rating.mean())
    return float(np.sqrt(np.mean((known.clip(train.rating.min(), train.rating.max()) - test.rating.values) ** 2)))


def compare(args: argparse.Namespace, folder: Path) -> None:
    table = read(args.table)
    is_test = np.random.default_rng(SEED).random(len(table)) < TEST_SHARE
    train, test = table[~is_test], table[is_test]
    train.to_csv(train_file := folder / "train.csv", index=False)
    test.to_csv(test_file := folder / "test.csv", index=False)
    data = [train_file, *(["--items", args.items.resolve()] if args.items else [])]
    run(COMMAND, "pack", *data, "--exact", "-o", folder / "train.rtree")
    builds = rectree(folder / "train.rtree", train, folder)
    wasm = builds["wasm"]
    ours = pd.read_csv(io.StringIO(run(COMMAND, "predict", "--data", *data, "--pairs", test_file))).prediction.values
    discorec = ["cargo", "bench", "--quiet", "--bench", "native", "--", "discorec", train_file, test_file]
    contenders: dict[str, Callable[[], Figures]] = {
        **{f"RecTree, {build}": partial(dict, figures, predictions=ours) for build, figures in builds.items()},
        "LensKit item k-NN": lambda: with_lenskit(lambda: lenskit.knn.ItemKNNScorer(max_nbrs=20), train, test),
        "LensKit user k-NN": lambda: with_lenskit(lambda: lenskit.knn.UserKNNScorer(max_nbrs=30), train, test),
        "LensKit BiasedMF": lambda: with_lenskit(lenskit.als.BiasedMFScorer, train, test),
        "implicit ALS": lambda: with_implicit(train),
        "discorec": lambda: json.loads(run(*discorec)),
        "Surprise SVD": lambda: with_surprise(surprise.SVD(random_state=SEED), train, test),
        "Surprise SVD++": lambda: with_surprise(surprise.SVDpp(random_state=SEED, cache_ratings=True), train, test),
    }
    print("| | RMSE | Fit, ms | Over wasm | Later list, ms | Over wasm |\n|---|---|---|---|---|---|")
    for name, measure in contenders.items():
        if any(name.endswith(skipped) for skipped in args.skip):
            continue
        figures = measure()
        rmse = f"{error(figures['predictions'], train, test):.4f}" if "predictions" in figures else ""
        first = f"{figures['first']:,.0f} | {figures['first'] / wasm['first']:.1f}"
        later = f"{figures['later']:.2f} | {figures['later'] / wasm['later']:.1f}" if "later" in figures else " | "
        print(f"| {name} | {rmse} | {first} | {later} |", flush=True)

    if args.large:
        large = read(io.StringIO(run(COMMAND, "unpack", args.large.resolve())))
        builds |= {f"large, {build}": of for build, of in rectree(args.large.resolve(), large, folder).items()}
    print("\n| |", " | ".join(builds), "|\n" + "|---" * (len(builds) + 1) + "|")
    for row, label in ROWS.items():
        print(f"| {label} |", " | ".join(f"{of[row]:.2f}" if row in of else "" for of in builds.values()), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--items", type=Path)
    parser.add_argument("--large", type=Path, help="a much larger .rtree file, on which RecTree alone is timed")
    parser.add_argument("--skip", nargs="*", default=[], help="peers to leave out, by the end of their name")
    parser.add_argument("--built", action="store_true", help="take dist/ as it is, without `npm run build`")
    args = parser.parse_args()
    lenskit.logging.basic_logging(logging.ERROR)
    if not args.built:
        run("npm", "run", "build")
    run("cargo", "build", "--release", "--bin", "rectree", "--bench", "native")
    with tempfile.TemporaryDirectory() as folder:
        compare(args, Path(folder))


if __name__ == "__main__":
    main()
