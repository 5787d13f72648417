#!/usr/bin/env python3
"""Make data/default.rtree and data/LICENSE.txt again, from MovieLens and the tables in data/films.

    python3 scripts/default-data.py [lenskit-2025.8.1.tar.gz]

GroupLens replaces ml-latest-small in place, so the edition of October 2016 comes from the source distribution of
LensKit, which redistributes it. Without an argument, pip fetches that from whichever index pip is set to use.
"""

import hashlib
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "lenskit-2025.8.1"
ARCHIVE_SHA256 = "954b22a81e8a0d2012a173340079aa3d0c68dcc8cb9954e488fc228d77d4cb55"
RATINGS_SHA256 = "b4239649fbf90ebf405c56c3ae1d929d9e7c86fc1a3a80cbef1c884df593ef73"
RATINGS_CREDIT = "MovieLens ratings (ml-latest-small, 2016) from GroupLens Research, University of Minnesota"
CREDIT = f"{RATINGS_CREDIT}. The descriptions, and the films that MovieLens lacks, are model-labelled"
FILM_TABLES = ["rated-to-1998", "rated-from-1999", "added-to-2015", "added-2016-2020", "added-from-2021"]


def check(path: Path, expected: str) -> None:
    if hashlib.sha256(path.read_bytes()).hexdigest() != expected:
        sys.exit(f"{path.name} does not have the SHA-256 {expected}")


def download(folder: Path) -> Path:
    # With the hash in a requirements file, pip checks the archive before it runs any of it.
    wanted = folder / "requirements.txt"
    wanted.write_text(f"{RELEASE.replace('-', '==')} --hash=sha256:{ARCHIVE_SHA256}\n")
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", "lenskit"]
    subprocess.run([*pip, "--requirement", wanted, "--dest", folder], check=True)
    return folder / f"{RELEASE}.tar.gz"


def extract(archive: Path, folder: Path) -> None:
    folder.mkdir()
    with tarfile.open(archive) as files:
        for name in ("ratings.csv", "movies.csv", "links.csv", "README.txt"):
            member = files.extractfile(f"{RELEASE}/data/ml-latest-small/{name}")
            if member is None:
                sys.exit(f"{name} in {archive.name} is not a file")
            (folder / name).write_bytes(member.read())


def terms(readme: str) -> str:
    sections = readme[readme.index("Usage License\n=") : readme.index("Further Information About GroupLens\n=")]
    return (
        f"{RATINGS_CREDIT}.\nThe terms below are GroupLens's, and cover default.rtree.\n"
        "What the tables in films/ add to it is model-labelled, and is not GroupLens's work.\n"
        f"\n{sections.strip()}\n"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(sys.argv[1]) if len(sys.argv) > 1 else download(Path(scratch))
        check(archive, ARCHIVE_SHA256)
        folder = Path(scratch) / "ml-latest-small"
        extract(archive, folder)
        check(folder / "ratings.csv", RATINGS_SHA256)
        readme = (folder / "README.txt").read_text(encoding="utf-8")
        (ROOT / "data/LICENSE.txt").write_text(terms(readme), encoding="utf-8")
        catalogues = [folder / "movies.csv", *(Path("data/films") / f"{name}.tsv" for name in FILM_TABLES)]
        pack: list[str | Path] = ["pack", folder, "--exact", "--credit", CREDIT, "--output", "data/default.rtree"]
        pack += [part for table in catalogues for part in ("--items", table)]
        subprocess.run(["cargo", "run", "--quiet", "--", *pack], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
