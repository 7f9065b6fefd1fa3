import even
import uneven
from part import run_part

run_part({"accuracy": even.accuracy, "unknown": even.unknown, "uneven": uneven.measure})
