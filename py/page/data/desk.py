"""What the view's Python keeps between requests. The page gives each file a number, its key."""

from collections.abc import Callable
from dataclasses import dataclass

from logitlab.errors import LabError
from logitlab.files.cells import Table
from logitlab.files.opening import Opened
from logitlab.files.predictions import Predictions
from logitlab.files.tables import Understood
from logitlab.model import Model
from logitlab.training import Prepared, Run
from logitlab.work import Work

type Content = memoryview | str | None  # None, if the file was read before


@dataclass(frozen=True, eq=False)
class Fitting:
    """How a model was learnt from a table. The next run reuses what it can."""

    target: str | None  # as it was asked for
    use: dict[str, bool]
    given: Understood
    prepared: Prepared
    run: Run


@dataclass(frozen=True, eq=False)
class Study:
    key: int
    opened: Opened
    model: Model
    fitting: Fitting | None = None  # a model file and weights have none


class Tray[T]:
    """The file read last. A request that is begun again, or asked again, need not read it twice."""

    held: tuple[int, T] | None = None

    def read(self, key: int, content: Content, reader: Callable[[bytes | str], Work[T]]) -> Work[T]:
        if self.held is None or self.held[0] != key:
            if content is None:
                raise LabError("file_closed")
            opened = yield from reader(content if isinstance(content, str) else bytes(content))
            self.held = key, opened
        return self.held[1]


class Desk:
    study: Study | None = None  # the last that went well
    predictions: Predictions | None = None
    first = Tray[Opened]()
    second = Tray[Table]()

    def current(self) -> Study:
        if self.study is None:
            raise LabError("file_closed")
        return self.study

    def fitting(self) -> Fitting:
        if (fitting := self.current().fitting) is None:
            raise LabError("table_expected")
        return fitting


desk = Desk()
