"""Events in a long recording or a live stream."""

import os
import threading
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from atlas_neuron import _core
from atlas_neuron._items import load_runtime
from atlas_neuron._learner import Learner
from atlas_neuron._sounds import sound_of


class SoundEvent(NamedTuple):
    """A sound that a `Listener` has recognised."""

    start: float
    """In seconds since it began to listen."""
    end: float
    label: Any
    probability: float


def _events_of(learner: Learner, found: Iterable[_core.SoundEvent]) -> list[SoundEvent]:
    labels = learner.labels.by_text
    return [
        SoundEvent(each.start, each.end, labels[each.label], each.probability) for each in found
    ]


class Listener:
    """Finds what a model has been taught in a long recording or a live stream.

    It reports each event once, and nothing for silence or unknown sounds. `AtlasClassifier.listen`
    makes one, which follows that model as it goes on learning.
    """

    def __init__(self, learner: Callable[[], Learner]) -> None:
        if (kind := learner().neuron.input) != "audio":
            raise ValueError(f'only a model for audio can listen, and the input is "{kind}"')
        load_runtime()
        _core.Embedder.open(learner().neuron.options["embedder"], kind)
        self._learner = learner
        self._stream: _core.Listener | None = None
        self._lock = threading.Lock()

    def hear(self, piece: Any) -> list[SoundEvent]:
        """Take the next piece, a file or `(samples, rate)`, and give the events that have ended."""
        with self._lock:
            learner = self._learner()
            try:
                sound = sound_of(piece)
                self._stream = self._stream or _core.Listener(sound)
                return _events_of(learner, self._stream.hear(learner.neuron, sound))
            except ValueError as error:
                name = os.fspath(piece) if isinstance(piece, str | os.PathLike) else "the sound"
                raise ValueError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None

    def end(self) -> list[SoundEvent]:
        """Give the events that were still sounding. It can then start anew."""
        with self._lock:
            learner, stream, self._stream = self._learner(), self._stream, None
            return _events_of(learner, stream.end(learner.neuron) if stream else [])
