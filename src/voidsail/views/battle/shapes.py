"""The battle document."""

from typing import Any

from voidsail.views.documents import Document
from voidsail.views.pictures.silhouettes import Outline


class SeenCombatant(Document, kw_only=True):
    """What anyone can see of a combatant, and what the party has learned. `friendly` is the reader's side.

    `outline` draws a ship without naming its hull, and `picture` is the id of a picture that takes its place.
    """

    id: int
    name: str
    letter: str
    side: str
    hex: str
    facing: str
    ours: bool
    friendly: bool
    out: str | None
    fires: int
    grappled: list[str]
    learned: dict[str, str]
    notes: list[str]
    monster: bool = False
    outline: Outline = ()
    picture: str | None = None


class WeaponStatus(Document, kw_only=True):
    number: int
    name: str
    range: list[int]
    ac: int
    hp: int
    damage: str
    ready: bool


class KnownCombatant(SeenCombatant, kw_only=True):
    """A combatant whose figures the reader may see."""

    hull: str
    hp: int
    max_hp: int
    ac: int
    threshold: int
    speed: int
    holes: int
    most_holes: int
    crew: int
    initiative: int
    auto: bool
    weapons: list[WeaponStatus]


class WhoseTurn(Document, kw_only=True):
    id: int
    ship: str
    side: str


class OwnTurn(WhoseTurn, kw_only=True):
    speed: int
    speed_left: int
    acted: list[str]
    stations: dict[str, str]
    seconds: dict[str, str]  # the station that each deputy can fill in at, by the deputy's name


class Move(Document, kw_only=True):
    hex: str
    facing: str
    cost: int
    path: str
    command: str
    args: dict[str, list[str]]


class Chances(Document, kw_only=True, omit_defaults=True):
    """An attack, with its chances if the reader may know them.

    `beats_threshold` is the chance once the attack has hit. `mean_damage` counts misses too.
    """

    weapon: str
    target: str
    hit: float | None = None
    beats_threshold: float | None = None
    mean_damage: float | None = None
    if_ac: int | None = None  # a player's `hit` supposes this armour class


class Reach(Chances, kw_only=True):
    number: int
    split: bool
    range: list[int]
    distance: int
    in_range: bool


class ActionStatus(Document, kw_only=True):
    """An action that can be taken now. `label` joins `title` and `detail`; `line` is the command to type."""

    station: str
    action: str
    command: str
    args: dict[str, Any]
    title: str
    detail: str
    label: str
    line: str
    does: str
    cost: str | None
    attacks: list[Chances]


class Dying(Document, kw_only=True):
    """A player character whose death save the battle has stopped for, and who can still give first aid."""

    who: str
    can_try: list[str]
    text: str


class BattleView(Document, kw_only=True):
    round: int
    over: bool
    winner: str | None
    summary: str
    dying: list[Dying]
    turn: WhoseTurn | None
    ships: list[SeenCombatant]
    moves: list[Move]
    actions: list[ActionStatus]
    attacks: list[Reach]


class BattleStanding(Document, kw_only=True):
    over: bool
    summary: str
    dying: list[Dying]
