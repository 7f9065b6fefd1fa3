"""Learns shards on a Dask cluster and merges the models. Only models travel back, never rows."""

from functools import reduce
from typing import Any

from distributed import Client
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from atlas_neuron import AtlasClassifier

SHARDS = 4


def learn_shard(template: AtlasClassifier, rows: Any, labels: Any) -> AtlasClassifier:
    return template.blank().partial_fit(rows, labels)


def learn_apart(client: Client, model: AtlasClassifier, rows: Any, labels: Any) -> AtlasClassifier:
    # What the first rows decide, all shards must share: the kind of input, the columns, and the
    # patch layer for photographs.
    template = model.fit(rows[:1000], labels[:1000]).blank()
    shards = [client.scatter((rows[i::SHARDS], labels[i::SHARDS])) for i in range(SHARDS)]
    models = [client.submit(learn_shard, template, *shard) for shard in shards]
    return reduce(AtlasClassifier.merge, client.gather(models))


def local_client() -> Client:
    """Two worker processes, on ports that the system chooses."""
    return Client(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0")


if __name__ == "__main__":
    train, test, train_labels, test_labels = train_test_split(
        *load_digits(return_X_y=True), random_state=0
    )
    with local_client() as client:
        merged = learn_apart(client, AtlasClassifier(input="table"), train, train_labels)
    whole = AtlasClassifier(input="table").fit(train, train_labels)
    print(f"merged: {merged.score(test, test_labels):.1%}")
    print(f"whole: {whole.score(test, test_labels):.1%}")
