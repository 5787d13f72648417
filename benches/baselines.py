#!/usr/bin/env python3
"""Compare ease, ials and biased-mf with LensKit's and implicit's, on users whom none of them has seen.

    cargo build --release && python3 benches/baselines.py ml-100k/u.data

`rectree evaluate` writes the splits and scores everyone's answers. The first run installs both libraries from PyPI
into target/baselines, which takes several gigabytes.
"""

import argparse
import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ["implicit==0.7.3", "lenskit==2025.8.1"]

if not sys.flags.isolated:
    from environment import rerun_in

    sys.exit(rerun_in(ROOT / "target" / "baselines", PACKAGES))

import pandas as pd
from implicit.als import AlternatingLeastSquares
from lenskit.als import BiasedMFScorer
from lenskit.data import ItemList, RecQuery, from_interactions_df
from lenskit.knn.ease import EASEScorer
from lenskit.random import set_global_rng
from scipy.sparse import csr_matrix

Table = Any


def read(source: Path | io.StringIO) -> Table:
    return pd.read_csv(source, dtype={"user": str, "item": str})


def by_lenskit(scorer: Any, train: Table, given: Table) -> Table:
    """Every trained item's score for every visitor."""
    data = from_interactions_df(train.rename(columns={"user": "user_id", "item": "item_id"}))
    scorer.train(data)
    items = ItemList(train.item.unique())
    scores = {}
    for user, rows in given.groupby("user"):
        history = ItemList(rows.item.to_numpy(), rating=rows.rating.to_numpy())
        scores[user] = scorer(RecQuery(history_items=history), items).scores()
    return pd.DataFrame(scores, index=items.ids()).T


def ease(train: Table, given: Table, _seed: int) -> Table:
    return by_lenskit(EASEScorer(regularization=300), train, given)


def biased_mf(train: Table, given: Table, seed: int) -> Table:
    set_global_rng(seed)
    scorer = BiasedMFScorer(embedding_size=32, regularization=0.1, damping=5, epochs=10)
    return by_lenskit(scorer, train, given).clip(train.rating.min(), train.rating.max())


def ials(train: Table, given: Table, seed: int) -> Table:
    trained = pd.crosstab(train.user, train.item)
    visitors = pd.crosstab(given.user, given.item).reindex(columns=trained.columns, fill_value=0)
    model = AlternatingLeastSquares(factors=32, regularization=30, alpha=3, iterations=12, random_state=seed)
    model.fit(csr_matrix(trained.to_numpy("f")), show_progress=False)
    factors = model.recalculate_user(range(len(visitors)), csr_matrix(visitors.to_numpy("f")))
    return pd.DataFrame(factors @ model.item_factors.T, index=visitors.index, columns=trained.columns)


PEERS: list[tuple[str, str, Callable[[Table, Table, int], Table]]] = [
    ("ease", "LensKit's EASEScorer", ease),
    ("ials", "implicit's AlternatingLeastSquares", ials),
    ("biased-mf", "LensKit's BiasedMFScorer", biased_mf),
]


def theirs(peer: Callable[[Table, Table, int], Table], folder: Path, predicts: bool, seed: int) -> Table:
    train, given, test = (read(folder / f"{name}.csv") for name in ("train", "given", "test"))
    scores = peer(train, given, seed).rename_axis(index="user", columns="item").stack().rename("prediction")
    if predicts:
        return test[["user", "item"]].join(scores, on=["user", "item"])
    unseen = scores.drop(list(zip(given.user, given.item)), errors="ignore").sort_values(ascending=False)
    lists = unseen.groupby("user").head(10).reset_index()[["user", "item"]]
    return lists.assign(rank=lists.groupby("user").cumcount() + 1)


def agreement(one: Table, other: Table, predicts: bool) -> str:
    both = one.merge(other, on=["split", "user", "item"])
    if predicts:
        return f"within {(both.prediction_x - both.prediction_y).abs().mean():.3f}"
    return f"{len(both) / len(one):.1%}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path, help="ratings from 1 to 5, as `rectree pack` takes them")
    parser.add_argument("--command", type=Path, default=ROOT / "target" / "release" / "rectree")
    args = parser.parse_args()
    for path in (args.table, args.command):
        if not path.exists():
            parser.error(f"there is no file {path}")

    def rectree(*words: str | Path) -> str:
        return subprocess.run([args.command, *words], check=True, capture_output=True, text=True).stdout

    def ours(name: str, folder: Path, predicts: bool) -> Table:
        verb = ["predict", "--pairs", str(folder / "test.csv")] if predicts else ["recommend", "--format", "csv"]
        files: list[str | Path] = ["--data", folder / "train.csv", "--ratings", folder / "given.csv"]
        return read(io.StringIO(rectree(*verb, *files, "--algorithm", name)))

    study = ["evaluate", "visitors", "--given", "0", "--data", str(args.table)]
    print("| Ours | Theirs | Metric | Ours | Theirs | Ours against theirs | Theirs against another seed |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        rectree(*study, "--write-splits", scratch)
        folders, answers = sorted(Path(scratch).iterdir()), Path(scratch) / "answers.csv"
        for name, peer_name, peer in PEERS:
            predicts = name == "biased-mf"
            own = pd.concat(ours(name, folder, predicts).assign(split=folder.name) for folder in folders)
            first, second = (
                pd.concat(theirs(peer, folder, predicts, seed).assign(split=folder.name) for folder in folders)
                for seed in (1, 2)
            )
            first.to_csv(answers, index=False)
            report = json.loads(rectree(*study, "--algorithm", name, "--answers", answers, "--format", "json"))
            metric = "filled-rmse" if predicts else "ndcg"
            figures = [f"{row[metric]:.4f}" for row in report["sections"][0]["rows"]]
            agreements = [agreement(first, other, predicts) for other in (own, second)]
            print("|", " | ".join([f"`{name}`", peer_name, f"`{metric}`", *figures, *agreements]), "|", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
