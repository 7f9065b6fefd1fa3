"""The stored figures of some sets, on one split."""

from dataclasses import dataclass

from measure_peers import Tuned
from metrics import Figures


@dataclass(frozen=True)
class Results:
    split: str
    peers: dict[str, dict[str, Tuned]]
    neurons: dict[str, dict[str, Figures]]
    job_peers: dict[str, Tuned]
    jobs: dict[str, Figures]

    @property
    def sets(self) -> list[str]:
        return list(self.peers)

    def peer(self, name: str, case: str, peer: str, figure: str = "accuracy") -> float:
        return self.peers[name][f"{case}/{peer}"]["scores"][self.split][figure]

    def neuron(self, name: str, key: str, figure: str = "accuracy") -> float:
        return self.neurons[name][key][figure]

    def job_peer(self, job: str, peer: str) -> float:
        return self.job_peers[f"{job}/{peer}"]["scores"][self.split]["accuracy"]

    def lead(self, name: str, case: str, peer: str, figure: str = "accuracy") -> float:
        """In points, and negative where the peer wins."""
        return 100 * (self.neuron(name, case, figure) - self.peer(name, case, peer, figure))
