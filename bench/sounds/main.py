import accuracy
import changes
import cores
import events
import interfaces
from part import run_part

run_part(
    {
        "accuracy": accuracy.measure,
        "changes": changes.measure,
        "events": events.measure,
        "agreement": interfaces.measure,
        "cores": cores.measure,
    }
)
