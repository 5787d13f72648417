#!/usr/bin/env python3
"""Compare the neighbourhood filters with Surprise's, prediction by prediction, on one split.

    cargo build --release && python3 benches/surprise.py ml-100k/u.data

The first fifth of the rows is the test, which for u.data is the standard fold u1. The first run installs Surprise
from PyPI into target/surprise, and that needs a C compiler.
"""

import argparse
import csv
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / "target" / "surprise"
PACKAGES = ["scikit-surprise==1.1.4", "numpy==1.26.4"]
EVERYONE = 1_000_000
# Our algorithm and settings, then Surprise's class, k, similarity and whether users advise.
PAIRS = [
    ("corrcf advisors=positive", "KNNWithMeans", EVERYONE, "pearson", True),
    ("corrcf", "KNNWithMeans", EVERYONE, "pearson", True),
    ("user-knn neighbours=0", "KNNBasic", EVERYONE, "pearson", True),
    ("user-knn", "KNNBasic", 40, "pearson", True),
    ("item-knn similarity=pearson neighbours=0", "KNNBasic", EVERYONE, "pearson", False),
    (
        "item-knn similarity=pearson neighbours=40 predictor=deviation advisors=positive",
        "KNNWithMeans",
        40,
        "pearson",
        False,
    ),
    ("item-knn", "KNNBasic", 20, "cosine", False),
]

Row = tuple[str, str, float]
Answers = list[float | None]


def read(path: Path) -> list[Row]:
    lines = (line.replace("::", " ").replace(",", " ").split() for line in path.read_text().splitlines())
    return [(user, item, float(rating)) for user, item, rating, *_ in filter(None, lines) if rating[-1].isdigit()]


def ours(command: Path, folder: Path, spec: str) -> Answers:
    name, *settings = spec.split()
    options = [word for setting in settings for word in ("--set", setting)]
    files: list[str | Path] = ["--data", folder / "train.csv", "--pairs", folder / "test.csv"]
    done = subprocess.run(
        [command, "predict", *files, "--algorithm", name, *options], check=True, capture_output=True, text=True
    )
    return [float(row["prediction"]) if row["prediction"] else None for row in csv.DictReader(done.stdout.splitlines())]


def theirs(train: list[Row], test: list[Row], kind: str, k: int, similarity: str, by_user: bool) -> Answers:
    import surprise

    ratings = [rating for *_, rating in train]
    data = surprise.Dataset(surprise.Reader(rating_scale=(min(ratings), max(ratings))))
    model = getattr(surprise, kind)(k=k, sim_options={"name": similarity, "user_based": by_user}, verbose=False)
    model.fit(data.construct_trainset([(*row, None) for row in train]))
    # Without a neighbour, Surprise answers with a mean. That is no answer here.
    return [found.est if found.details.get("actual_k") else None for found in model.test(test)]


def compare(test: list[Row], own: Answers, other: Answers) -> list[str]:
    both = [(a, b, row[2]) for a, b, row in zip(own, other, test, strict=True) if a is not None and b is not None]
    errors = [math.sqrt(sum((pair[side] - pair[2]) ** 2 for pair in both) / len(both)) for side in (0, 1)]
    same = sum(a == b if a is None or b is None else abs(a - b) < 1e-4 for a, b in zip(own, other))
    return [f"{same / len(test):.2%}", *(f"{error:.4f}" for error in errors)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path, help="MovieLens ratings: u.data, ratings.dat or ratings.csv")
    parser.add_argument("--command", type=Path, default=ROOT / "target" / "release" / "rectree")
    args = parser.parse_args()
    for path in (args.table, args.command):
        if not path.is_file():
            parser.error(f"there is no file {path}")
    if not sys.flags.isolated:
        from environment import rerun_in

        sys.exit(rerun_in(HOME, PACKAGES))

    rows = read(args.table)
    test, train = rows[: len(rows) // 5], rows[len(rows) // 5 :]
    print("| Ours | Surprise | Same answer | Our RMSE | Its RMSE | Our time (s) | Its time (s) |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, part in (("train.csv", train), ("test.csv", test)):
            with (folder / file).open("w", newline="") as table:
                csv.writer(table).writerows([("user", "item", "rating"), *part])
        for spec, kind, k, similarity, by_user in PAIRS:
            start = time.perf_counter()
            own = ours(args.command, folder, spec)
            middle = time.perf_counter()
            other = theirs(train, test, kind, k, similarity, by_user)
            times = [f"{middle - start:.2f}", f"{time.perf_counter() - middle:.2f}"]
            peer = f"{kind}, {'users' if by_user else 'items'}, {similarity}, {'all' if k == EVERYONE else f'k={k}'}"
            print("|", " | ".join([f"`{spec}`", peer, *compare(test, own, other), *times]), "|", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
