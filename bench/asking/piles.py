"""The rows that several parts use."""

from sets import Rows, embedded, table


def banking77() -> Rows:
    """Its whole training file."""
    return embedded("banking77", "train", "validation")


def split(name: str) -> tuple[Rows, Rows]:
    """An embedded set's training and test rows."""
    return embedded(name, "train"), embedded(name, "test")


def split_table(name: str) -> tuple[Rows, Rows]:
    """Rows to learn, and a third or at most 2,000 to test on."""
    rows = table(f"tables/{name}").shuffled(7)
    held = min(len(rows) // 3, 2000)
    return rows.take(slice(held, None)), rows.take(slice(held))
