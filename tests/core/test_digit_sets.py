"""The page's requests share the work of making the digits ready."""

from itertools import islice

import numpy as np
import pytest

from logitlab.errors import LabError
from logitlab.settings import resolve
from logitlab.work import finish
from page import digit_sets

PIXELS = {"data": "course", "features": "pixels"}


@pytest.fixture(autouse=True)
def nothing_prepared(monkeypatch):
    monkeypatch.setattr(digit_sets, "kept", {})
    monkeypatch.setattr(digit_sets, "begun", {})


def request(**named):
    return digit_sets.prepared(resolve(PIXELS | named, "digits"))


def test_a_stopped_request_leaves_its_work_to_the_next():
    pauses = len(list(request()))
    whole = digit_sets.kept.popitem()[1]

    first = request()
    assert len(list(islice(first, 20))) == 20
    first.close()
    assert len(list(request())) == pauses - 20
    assert np.array_equal(finish(request()).X_test, whole.X_test)


def test_requests_that_take_turns_all_finish():
    waiting = [request(), request(scale="standard"), request()]
    for _ in range(100):
        waiting = [work for work in waiting if next(work, "done") != "done"]
    assert not waiting
    assert len(digit_sets.kept) == 2


def test_each_request_hears_of_a_failure():
    for _ in range(2):
        with pytest.raises(LabError, match="degree"):
            finish(request(degree=3))
