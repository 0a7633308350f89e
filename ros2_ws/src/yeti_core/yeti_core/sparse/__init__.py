"""Sparse coding and dictionary learning."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from yeti_core.sparse.estimator import OnlineDictionary

__all__ = ["OnlineDictionary"]


def __getattr__(name: str) -> object:
    # The estimator needs scikit-learn, which would cost the rover a second and 100 MB at start-up.
    if name not in __all__:
        raise AttributeError(name)
    from yeti_core.sparse import estimator

    return getattr(estimator, name)
