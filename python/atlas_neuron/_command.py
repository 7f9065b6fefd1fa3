"""The `atlas` command as pip installs it. It imports little, so that it starts quickly."""

import os
import signal
import sys
import warnings

from atlas_neuron import _core
from atlas_neuron._runtime import runtime_library, sound_library


def main() -> int:
    # This undoes what Python does at its start, so that the process is like the native command's.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    warnings.simplefilter("ignore")  # Pillow's, on a picture's damaged metadata.

    for name, find in {
        "ATLAS_ONNXRUNTIME": runtime_library,
        "ATLAS_SNDFILE": sound_library,
    }.items():
        if not os.environ.get(name) and (library := find()):
            os.environ[name] = str(library)
    return _core.run_command(list(map(os.fsencode, sys.argv)))
