"""Pickling for the window, which has none of the classes that a problem's file defines."""

import io
import pickle
from collections.abc import Iterable, Iterator, Mapping, MappingView
from functools import lru_cache
from numbers import Real
from types import MappingProxyType
from typing import Any

from engine.plugins import is_from_a_file
from engine.problem import Problem


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind: Any = type(value)
        if _travels(kind):
            return NotImplemented
        if isinstance(value, str):
            return str, (str.__str__(str(value)),)
        if hasattr(value, "__index__"):
            return int, (int(value),)
        if isinstance(value, Real):
            return float, (float(value),)
        if isinstance(value, Mapping):
            return dict, (dict(value),)
        if isinstance(value, Iterable):
            return tuple if isinstance(value, tuple) else list, (list(value),)
        return str, (str(value),)


def pickled_plainly(value: object) -> bytes:
    """An object of the file's own arrives as the number, text or list that it stands for."""
    buffer = io.BytesIO()
    _PlainPickler(buffer, protocol=5).dump(value)
    return buffer.getvalue()


@lru_cache(256)
def _travels(kind: Any) -> bool:
    is_foreign = is_from_a_file(kind.__module__) and not issubclass(kind, Problem)
    return not (is_foreign or issubclass(kind, Iterator | MappingView | MappingProxyType))
