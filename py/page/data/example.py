"""A made-up table to try the view on, with an id, a text column and a few gaps."""

import numpy as np

ROWS = 240


def example(words: str) -> str:
    """`words`, in the reader's language: six column names, three ways to revise, no and yes."""
    *header, rereading, exercises, group, no, yes = words.split(",")
    rng = np.random.default_rng(3)
    study, sleep = rng.gamma(4, 2, ROWS).round(1), rng.normal(7, 1, ROWS).round(1)
    shoes, way = rng.integers(36, 46, ROWS), rng.integers(0, 3, ROWS)  # shoes play no part
    score = 0.6 * (study - 7) + 1.1 * (sleep - 7) + np.array([-1.5, 1.5, 0])[way]
    passed = score > rng.logistic(size=ROWS)
    columns = [
        np.arange(ROWS) + 1001,
        study,
        np.where(np.arange(ROWS) % 60 == 3, "", sleep.astype(str)),
        shoes,
        np.array([rereading, exercises, group])[way],
        np.where(passed, yes, no),
    ]
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *zip(*columns, strict=True)])
