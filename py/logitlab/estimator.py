"""The library's face: an estimator in the manner of scikit-learn."""

import sys
import warnings
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from .arrays import Array
from .dataset import Column, Dataset, as_examples, as_numbers
from .errors import LabError
from .model import Model
from .settings import Settings, resolve
from .training import prepare, train
from .work import finish


@dataclass(eq=False)
class LogisticRegression:
    """Minimises J = mean cross-entropy + lam/(2m) · Σθ². lam is scikit-learn's alpha, or 1/C.

    model      "sigmoid" (binary, or one-vs-all) or "softmax"; by default sigmoid for two classes
    solver     "auto" goes to the optimum; "gd" takes `steps` steps of gradient descent at `alpha`
    threshold  with two classes, the probability from which the second is the answer
    degree     adds polynomial terms
    scale      "standard" standardises the features
    features   "edges" reads each row as an upright 20×20 digit and measures its edges

    A fit that fails raises LabError, a ValueError, and leaves the last good model in place.
    """

    model: str | None = None
    lam: float = Settings.lam
    solver: str = Settings.solver
    alpha: float = Settings.alpha
    steps: int = Settings.steps
    threshold: float = Settings.threshold
    degree: int = Settings.degree
    scale: str = Settings.scale
    features: str | None = None

    def __post_init__(self) -> None:
        self._fitted: Model | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from X (m, n) and m labels, which may be numbers or text."""
        kind = "digits" if self.features else "table"
        named = self.get_params()
        named["lambda"] = str(named.pop("lam"))  # as text, so that None is refused, not skipped
        settings = resolve(named, kind)
        examples = as_examples(X, y)
        names = [] if self.features else column_names(X)
        columns = tuple(
            Column(name, fill=float(examples.X[:, i].mean()), places=((len(names), i),))
            for i, name in enumerate(names)
        )
        prepared = finish(prepare(Dataset(kind, examples, columns=columns), settings))
        run = finish(train(prepared, settings))
        self._fitted, self.cost_history_ = run.model, np.array(run.last.costs)
        if run.last.note:
            warnings.warn(str(run.last.note), stacklevel=2)
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return asdict(self)

    def set_params(self, **named: Any) -> Self:
        vars(self).update(replace(self, **named).get_params())  # replace refuses an unknown name
        return self

    def __sklearn_tags__(self) -> Any:
        """scikit-learn's pipelines and searches ask what kind of estimator this is."""
        utils = sys.modules["sklearn.utils"]
        tags = utils.Tags("classifier", utils.TargetTags(required=True))
        tags.classifier_tags = utils.ClassifierTags()
        return tags

    def save(self, path: str | Path) -> None:
        """Write the model file, which the page and the command line read too."""
        from .files.model_file import save_model

        Path(path).write_bytes(save_model(self.model_))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """A fitted estimator from a model file. It has no `cost_history_`."""
        from .files.model_file import load_model

        model = load_model(Path(path).read_bytes())
        named = {name: getattr(model.settings, name) for name in cls.__dataclass_fields__}
        if model.features.source == "columns":
            named["features"] = None
        estimator = cls(**named)
        estimator._fitted = model
        return estimator

    def predict_file(self, path: str | Path) -> Array:
        """The answers to a table's rows, with its columns matched and encoded as in training."""
        from .files.opening import open_table
        from .files.predictions import predict_table

        predictions = predict_table(self.model_, finish(open_table(Path(path).read_bytes())))
        for note in predictions.notes:
            warnings.warn(str(note), stacklevel=2)
        return self.classes_[predictions.answers]

    @property
    def model_(self) -> Model:
        if self._fitted is None:
            raise LabError("not_fitted")
        return self._fitted

    @property
    def classes_(self) -> Array:
        return self.model_.classes

    @property
    def theta_(self) -> Array:
        """(k, 1 + n), bias first. Sigmoid on two classes has one row, for the second class."""
        return self.model_.theta

    def predict(self, X: Any) -> Array:
        return self.model_.predict(as_numbers(self._in_order(X)))

    def predict_proba(self, X: Any) -> Array:
        """(m, classes). Rows add up to 1: one-vs-all's separate answers are scaled to do so."""
        p = self.model_.probabilities(self.model_.scores(as_numbers(self._in_order(X))))
        p = np.maximum(p, np.finfo(float).tiny)
        return p / p.sum(axis=1, keepdims=True)

    def score(self, X: Any, y: Any) -> float:
        """The share of rows answered right."""
        examples = as_examples(self._in_order(X), y)
        if isinstance(examples.y[0], str) != isinstance(self.classes_[0], str):
            raise LabError("labels_other_kind")
        return float(np.mean(self.model_.predict(examples.X) == examples.y))

    def _in_order(self, X: Any) -> Any:
        """A data frame's columns are matched by name, if the model knows their names."""
        from .files.roles import listed

        found = column_names(X)
        wanted = [name for c in self.model_.columns if c.named for name in c.feature_names]
        if not (found and wanted):
            return X
        if absent := set(wanted) - set(found):
            raise LabError("columns_absent", absent=listed(sorted(absent)), found=listed(found))
        return X[wanted]


def column_names(X: Any) -> list[str]:
    """A data frame's names, if they are text and tell its columns apart."""
    names = list(getattr(X, "columns", ()))
    return names if len({name for name in names if isinstance(name, str)}) == len(names) else []
