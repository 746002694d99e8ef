"""What a check decides."""

from dataclasses import dataclass
from typing import Literal

from nn_labs.runtime.wire import Json


@dataclass(frozen=True)
class Verdict:
    state: Literal["right", "partly", "wrong", "blank", "tutor"]
    """ "blank" is no readable answer yet, and "tutor" an answer that a person marks."""
    share: float = 0
    feedback: str = ""

    @classmethod
    def of(cls, share: float, feedback: str = "") -> "Verdict":
        return cls("right" if share >= 1 else "partly" if share > 0 else "wrong", share, feedback)

    def for_block(self, block: Json) -> Json:
        marks = round(self.share * block["marks"], 4)
        return {"state": self.state, "marks": marks, "feedback": self.feedback, "version": block["version"]}
