"""Online dictionary learning as a scikit-learn transformer."""

from numbers import Integral, Real
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from yeti_core.sparse.lasso import Matrix
from yeti_core.sparse.online import Learner

# Early batches were coded on poor atoms, so batch t weighs in as t to this power.
_RECENCY = 6


class OnlineDictionary(TransformerMixin, BaseEstimator):
    """Learns atoms of norm at most 1 that minimise ½‖y − Dx‖² + alpha‖x‖₁.

    `fit` takes `n_steps` steps on random batches of `batch_size` rows. `partial_fit` takes one
    step on the rows it is given. `transform` returns dense lasso codes. The atoms are the rows of
    `components_`.
    """

    _DTYPES: ClassVar = [np.float64, np.float32]

    def __init__(
        self,
        n_components: int = 512,
        alpha: float = 0.1,
        batch_size: int = 256,
        n_steps: int = 40,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_components = n_components
        self.alpha = alpha
        self.batch_size = batch_size
        self.n_steps = n_steps
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:  # noqa: ARG002
        """Learn a new dictionary from the rows of X."""
        signals = validate_data(self, X, dtype=self._DTYPES)
        rng = self._start(signals)
        size = min(self.batch_size, len(signals))
        for _ in range(self.n_steps):
            self._step(signals[rng.choice(len(signals), size, replace=False)])
        return self

    def partial_fit(self, X: ArrayLike, y: None = None) -> Self:  # noqa: ARG002
        """Take one step, starting a dictionary if there is none."""
        if hasattr(self, "learner_"):
            self._step(self._signals(X))
        else:
            signals = validate_data(self, X, dtype=self._DTYPES)
            self._start(signals)
            self._step(signals)
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """The lasso codes of the rows of X."""
        check_is_fitted(self)
        return self.learner_.encode(self._signals(X))

    @property
    def components_(self) -> Matrix:
        """The atoms, one to a row."""
        return self.learner_.atoms

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _signals(self, X: ArrayLike) -> Matrix:
        return np.asarray(validate_data(self, X, dtype=self.components_.dtype, reset=False))

    def _start(self, signals: Matrix) -> np.random.RandomState:
        for name in ("n_components", "batch_size", "n_steps"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        check_scalar(self.alpha, "alpha", Real, min_val=0)
        rng: np.random.RandomState = check_random_state(self.random_state)
        # Start from the signals themselves, with random atoms where there are too few.
        atoms = rng.standard_normal((self.n_components, signals.shape[1])).astype(signals.dtype)
        chosen = rng.permutation(np.flatnonzero(signals.any(axis=1)))[: self.n_components]
        atoms[: len(chosen)] = signals[chosen]
        atoms /= np.linalg.norm(atoms, axis=1, keepdims=True)
        self.learner_ = Learner(atoms, float(self.alpha))
        self.n_steps_ = 0
        return rng

    def _step(self, signals: Matrix) -> None:
        self.n_steps_ += 1
        self.learner_.learn(signals, (_RECENCY + 1) / (self.n_steps_ + _RECENCY))
