"""A ship's move and its stations' actions."""

from itertools import groupby
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from voidsail.battle import moving
from voidsail.battle.actions import table
from voidsail.battle.actions.base import Action
from voidsail.battle.actions.rams import ram_of
from voidsail.battle.actions.table import ACTIONS
from voidsail.battle.attacks import require_ship
from voidsail.battle.fight import Fight
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import WhoseTurn, fight_in_turn, fighter
from voidsail.commands.request import Arg, fields
from voidsail.commands.rolled import DamageType
from voidsail.errors import Refusal
from voidsail.model.battle import Post, Sighting
from voidsail.rules.combat import moves
from voidsail.rules.combat.hexes import FACINGS, distance, parse_facing, parse_hex, say_hex
from voidsail.text.message import message
from voidsail.text.names import choose, key_as_words
from voidsail.text.numbers import plural
from voidsail.world.world import World

_ALIASES = {alias: name for name, action in ACTIONS.items() for alias in action.aliases}
# A path around other ships is at most this many steps longer than the straight one.
_DETOUR = 12
_SEPARATE_COMMANDS = {"board": "melee", "melee": "melee", "surrender": "surrender", "move": "move"}


def _read_action(text: str) -> str:
    if other := _SEPARATE_COMMANDS.get(text.lower()):
        raise Refusal(message("that is not a station's action; use `battle {}`", other))
    return choose(text, ACTIONS, "action", _ALIASES)


Face = Annotated[
    str | None, Arg("The way to face.", choices=FACINGS, read=lambda text: FACINGS[parse_facing(text)])
]


class Move(Command, frozen=True):
    """Move the ship whose turn it is, by a path or to a hex. Each hex and each turn costs 1 Speed."""

    words = "battle move"
    example = "battle move F3 L F"

    path: Annotated[
        tuple[str, ...], Arg("F is a hex forward; L and R turn left and right. Or a hex.", positional=True)
    ] = ()
    to: Annotated[str | None, Arg("A hex, as column,row, to reach by the cheapest path.")] = None
    face: Face = None
    ship: WhoseTurn = None

    @property
    def goal(self) -> str | None:
        """The hex to reach, which may be given with --to or in place of a path."""
        text = " ".join(self.path)
        to, text = (text, "") if text.lstrip("(-")[:1].isdigit() and not self.to else (self.to, text)
        if bool(text) == bool(to or self.face):
            raise Refusal(message("give a path such as F3 L F, or else --to a hex and --face a way"))
        return to

    def steps(self, fight: Fight) -> str:
        """A ship's path, with a letter for each step."""
        if self.goal or self.face:
            return self._path_to(fight, self.goal)
        return moves.parse_path(" ".join(self.path))

    def run(self, world: World) -> None:
        fight = fight_in_turn(world, self.ship)
        if self.goal and not fight.is_ship(fight.acting.ship):
            moving.swoop(fight, parse_hex(self.goal))
        else:
            moving.move(fight, self.steps(fight))
        # A move may bring a gun into range, so whoever was done with nothing to do is asked again.
        fight.acting = replace(fight.acting, ready=())
        fight.save()

    def _path_to(self, fight: Fight, to: str | None) -> str:
        mover, speed_left = moving.under_way(fight), fight.speed_left()
        goal, occupied = parse_hex(to) if to else mover.hex, fight.occupied(mover.ship)
        if goal in occupied:
            raise Refusal(f"{occupied[goal]} is at {say_hex(goal)}; choose a free hex")
        name, hexes = fight.name(mover.ship), distance(mover.hex, goal)
        points = hexes + _DETOUR if hexes <= speed_left else 0
        paths = moves.reach(mover.hex, mover.facing, points, occupied, fight.acting.may_pass)
        ends = [(goal, facing) for facing in range(6) if self.face in (None, FACINGS[facing])]
        path = next((path for end, path in paths.items() if end in ends), None)
        if path is None:
            facts = name, say_hex(goal), plural(hexes, "hex", "hexes"), speed_left
            raise Refusal(
                message(
                    "{} cannot reach {}, {} away, with {} Speed left; "
                    "`battle show` marks the hexes that it can",
                    *facts,
                )
            )
        if not path:
            raise Refusal(f"{name} is there already; choose another hex or facing")
        return path


class Act(Command, frozen=True):
    """Take one station's action, or the pilot's stunt. `battle show` lists those that are open."""

    words = "battle act"
    example = "battle act fire Shrike --weapon heavy-ballista"
    mistaken: ClassVar = {
        f"battle {name}": f"that is a station's action; use `battle act {name}`" for name in ACTIONS
    }

    action: Annotated[
        str,
        Arg(
            "What to do. "
            + " ".join(
                f"{key_as_words(post or 'any creature').capitalize()}: "
                f"{', '.join(action.name for action in actions)}."
                for post, actions in groupby(ACTIONS.values(), key=lambda action: action.station)
            ),
            positional=True,
            choices=tuple(ACTIONS),
            read=_read_action,
        ),
    ]
    targets: Annotated[
        tuple[str, ...],
        Arg("The ships to aim at; the nearest if left out.", positional=True, kind="ship"),
    ] = ()
    weapon: Annotated[
        str | int | None, Arg("A weapon's or ram's name or number; the heaviest in range if left out.")
    ] = None
    split: Annotated[bool, Arg("Fire a sweeper as two light ballistas.")] = False
    shot: Annotated[Literal["oil", "sewage"] | None, Arg("What a trebuchet throws instead of a stone.")] = (
        None
    )
    deck: Annotated[bool, Arg("A monster attacks the creatures on deck, not the hull.")] = False
    by: Annotated[
        str | None,
        Arg("Who acts: the station's second, or a character making their own attack.", kind="creature"),
    ] = None
    damage: Annotated[
        str | int, Arg("What a character's own attack deals, as in 14 or 2d6+3; 0 for a miss.")
    ] = 0
    type: DamageType = None
    agreed: Annotated[bool, Arg("Both ships agree to grapple or part, so there is no roll.")] = False
    stations: Annotated[
        tuple[Post, ...], Arg("The station to help or serve; the gunner if left out.", name="station")
    ] = ()
    facts: Annotated[tuple[Sighting, ...], Arg("What to look for with the spyglass.", name="fact")] = ()
    temp_hp: Annotated[bool, Arg("The meal gives temporary hit points, not a bonus.")] = False
    hexes: Annotated[
        int | None, Arg("How far a stunt goes; as far as it can if left out.", range=(0, 1_000))
    ] = None
    face: Face = None
    message: Annotated[str | None, Arg("The words of a hail.", kind="long")] = None
    skill: Annotated[str | None, Arg("A hail's check, such as Persuasion.", kind="name", name="check")] = None
    bonus: Annotated[int | None, Arg("The bonus of a hail's check.", range=(-50, 50))] = None
    dc: Annotated[int | None, Arg("The DC of a hail's check.", range=(0, 100))] = None
    ship: WhoseTurn = None

    def run(self, world: World) -> None:
        fight = fight_in_turn(world, self.ship)
        table.act(fight, self.chosen(fight))
        fight.save()

    def chosen(self, fight: Fight) -> Action:
        """The action that the flags describe. Also notes on `fight` who stands in at the station."""
        kind, given = ACTIONS[self.action], {}
        for field in fields(Act):
            value = getattr(self, field.attribute)
            if value == field.default or field.attribute in ("action", "ship", "by"):
                continue
            if field.attribute not in kind.__struct_fields__:
                what = "a ship's name" if field.arg.positional else field.span
                raise Refusal(message("{} does not take {}; leave it out", self.action, what))
            given[field.attribute] = tuple(dict.fromkeys(value)) if field.many else value
        if self.by:
            actor = finding.creature(fight.world, self.by)
            if "by" in kind.__struct_fields__:
                given["by"] = actor.id
            elif kind.station not in table.posts_open_to(fight, actor.id):
                raise Refusal(f"{actor.name} neither holds nor seconds the station for that")
            fight.stand_in = actor.id
        if self.targets:
            given["targets"] = tuple(dict.fromkeys(fighter(fight, name) for name in self.targets))
        return kind(**given | ({} if self.weapon is None else {"weapon": self._weapon(fight)}))

    def _weapon(self, fight: Fight) -> int:
        """The index of the named weapon. Of several with that name, a ready one is preferred."""
        ship = fight.acting.ship
        require_ship(fight, ship, "armed")
        named = finding.weapons_named(fight.world.ships[ship], str(self.weapon))
        ready = {gun.index for gun in fight.ready(ship)}
        return next((index for index in named if index in ready or ram_of(fight, ship, index)), named[0])
