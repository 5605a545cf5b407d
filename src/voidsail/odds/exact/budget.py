"""How much work one exact answer may take."""

from voidsail.errors import Refusal
from voidsail.text.message import message

MOST_HIT_POINTS = 2_000
MOST_OUTCOMES = 150_000
MOST_STEPS = 60_000
MOST_POINTS = 50_000


def require_hit_points(points: int) -> None:
    if points > MOST_HIT_POINTS:
        raise _too_large(f"{MOST_HIT_POINTS:,} hit points", message("fewer, with --hp"))


class Budget:
    """Counts the outcomes tried and the steps of time taken, and refuses as soon as either is too many."""

    def __init__(self) -> None:
        self.outcomes = 0
        self.steps = 0.0

    def spend(self, outcomes: int = 0, steps: float = 0) -> None:
        self.outcomes += outcomes
        self.steps += steps
        if self.outcomes > MOST_OUTCOMES:
            raise _too_large(f"{MOST_OUTCOMES:,} outcomes of the dice")
        if self.steps > MOST_STEPS:
            raise _too_large(f"{MOST_STEPS:,} steps of the clock")


def _too_large(limit: str, remedy: str = "a shorter time, fewer hit points or fewer dice") -> Refusal:
    return Refusal(message("that is too large to answer exactly; the limit is {}, so try {}", limit, remedy))
