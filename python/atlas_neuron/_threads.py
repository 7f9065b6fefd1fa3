"""The core's threads, and the locks that let Python's threads share a model."""

import operator
import os
import threading
from weakref import WeakKeyDictionary

import joblib

from atlas_neuron import _core

# Kept apart from the models, which can then be pickled and copied.
_locks: WeakKeyDictionary[object, threading.RLock] = WeakKeyDictionary()
# In a forked child, nobody would release a lock that another thread held.
os.register_at_fork(after_in_child=_locks.clear)


def lock_of(model: object) -> threading.RLock:
    """Held while a model changes. Asking needs no lock."""
    return _locks.get(model) or _locks.setdefault(model, threading.RLock())


def set_threads(count: int) -> None:
    """Set how many threads all models of this process share. Results do not depend on it."""
    if operator.index(count) < 1:
        raise ValueError(f"the number of threads must be at least 1, not {count}")
    _core.set_threads(count)


def default_threads() -> int:
    """One a core, or OMP_NUM_THREADS, by which joblib and Dask share cores among their workers."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) > 0 else int(joblib.cpu_count())


set_threads(default_threads())
