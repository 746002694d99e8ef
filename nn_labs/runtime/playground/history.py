"""The losses and weights of a run's earlier epochs, in bounded memory."""

import numpy as np

from nn_core.steps import Array
from nn_core.training import Snapshot

CAPACITY = 256


class History:
    """Keeps every `stride`-th epoch. When it is full, the stride doubles and every other one goes."""

    def __init__(self, losses: Array | None = None) -> None:
        self.losses: Array = np.empty((0, 3)) if losses is None else losses
        """Rows of epoch, training loss and test loss."""
        self.snapshots: dict[int, Snapshot] = {}
        """The epochs that can be gone back to. After a reload these are fewer than the losses."""
        self.stride = 1
        self._thin()

    def add(self, snapshot: Snapshot, train_loss: float, test_loss: float) -> None:
        """Record an epoch, in place of any record of it or of later ones."""
        self.forget_from(snapshot.epoch)
        self.losses = np.concatenate([self.losses, [[snapshot.epoch, train_loss, test_loss]]])
        self.snapshots[snapshot.epoch] = snapshot
        self._thin()

    def forget_from(self, epoch: int) -> None:
        if len(self.losses) and self.last_epoch >= epoch:
            self.losses = self.losses[self.losses[:, 0] < epoch]
            self.snapshots = {at: snapshot for at, snapshot in self.snapshots.items() if at < epoch}
            self.stride = 1
            self._thin()

    @property
    def last_epoch(self) -> int:
        return int(self.losses[-1, 0])

    def nearest(self, epoch: float) -> Snapshot:
        return self.snapshots[min(self.snapshots, key=lambda at: abs(at - epoch))]

    def _thin(self) -> None:
        while len(self.losses) and self.last_epoch > CAPACITY * self.stride:
            self.stride *= 2
            kept = self.losses[:, 0] % self.stride == 0
            kept[-1] = True
            self.losses = self.losses[kept]
            epochs = set(self.losses[:, 0].tolist())
            self.snapshots = {at: snapshot for at, snapshot in self.snapshots.items() if at in epochs}
