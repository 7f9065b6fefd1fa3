"""A classifier that keeps learning and never forgets. `atlas_neuron.river` has it for River."""

from atlas_neuron._classifier import AtlasClassifier
from atlas_neuron._core import VERSION
from atlas_neuron._drawings import digit_from_strokes
from atlas_neuron._explanation import Explanation
from atlas_neuron._review import Review
from atlas_neuron._threads import default_threads, set_threads

__all__ = ["AtlasClassifier", "Explanation", "Review", "digit_from_strokes", "set_threads"]
__version__ = VERSION

set_threads(default_threads())
