"""What a choice may bring, in words for the game master."""

from voidsail.events.scenes import say_fortune
from voidsail.model.scenes import (
    ANY_GOOD,
    Aboard,
    Beast,
    Cargo,
    Chart,
    Chase,
    Coin,
    Critical,
    Delay,
    Effect,
    Fighting,
    FreshAir,
    HullDamage,
    Later,
    Mend,
    Next,
    Ordeal,
    Rations,
    Spirits,
    Stage,
)
from voidsail.text.durations import say_duration
from voidsail.text.names import spaced

_WHO = {"@all": "everyone", "@party": "the party", "@deck": "all on deck", "@below": "all below"}
_SHIPS = {"any": "a ship", "armed": "an armed ship", "same": "a ship of your size"}


def _change(what: str, amount: int) -> str:
    return ("+" if amount > 0 else "−") + say_fortune(what, abs(amount))


def stake(effect: Effect) -> str:
    match effect:
        case Delay(seconds):
            return f"{say_duration(seconds)} lost"
        case HullDamage(percent, dice):
            return f"{dice} damage to the hull" if dice else f"−{percent}% hull"
        case Mend(percent):
            return f"+{percent}% hull"
        case Critical():
            return "a critical effect"
        case Ordeal(who, call):
            them = _WHO.get(who, f"the {spaced(who).removeprefix('@')}")
            return f"{call.label} {call.dc} for {them}" + f", or {call.stakes}" * bool(call.stakes)
        case Rations(seconds):
            return _change("rations", seconds)
        case FreshAir(seconds):
            return _change("air", seconds)
        case Coin(amount, lost):
            return f"{'−' if lost else '+'}{amount}"
        case Cargo(good, tenths):
            return _change("cargo" if good == ANY_GOOD else good, tenths)
        case Spirits(change):
            return _change("morale", change)
        case Aboard(name, role, count):
            return f"{name}{f' ×{count}' * (count > 1)} aboard, as {role}"
        case Chart():
            return "a hidden place is revealed"
        case Later(text, seconds):
            return f"in {say_duration(seconds)}: {text}"
        case Stage(ship):
            return f"{_SHIPS.get(ship, f'a {spaced(ship)} ship')} appears"
        case Beast(kind):
            return f"the {spaced(kind)} appears"
        case Fighting():
            return "a battle"
        case Chase():
            return "a chase"
        case Next(name):
            return f"then the scene {name}"
