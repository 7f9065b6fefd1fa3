"""A classifier that keeps learning and never forgets. `atlas_neuron.river` has it for River."""

from importlib import import_module
from typing import TYPE_CHECKING

from atlas_neuron._core import VERSION

__all__ = [
    "AtlasClassifier",
    "Explanation",
    "Listener",
    "Review",
    "SoundEvent",
    "digit_from_strokes",
    "set_threads",
]
__version__ = VERSION

if TYPE_CHECKING:
    from atlas_neuron._classifier import AtlasClassifier
    from atlas_neuron._drawings import digit_from_strokes
    from atlas_neuron._explanation import Explanation
    from atlas_neuron._listener import Listener, SoundEvent
    from atlas_neuron._review import Review
    from atlas_neuron._threads import set_threads
else:
    # Each is imported when it is asked for, so that the command starts without scikit-learn.
    _MODULES = {
        "AtlasClassifier": "_classifier",
        "Explanation": "_explanation",
        "Listener": "_listener",
        "Review": "_review",
        "SoundEvent": "_listener",
        "digit_from_strokes": "_drawings",
        "set_threads": "_threads",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
