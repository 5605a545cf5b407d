"""Starting a battle."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.battle import gathering, turns
from voidsail.battle.turns import Entry
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import ships_named
from voidsail.commands.battle.sides import identify, split_names
from voidsail.commands.battle.turns import PlayOn, ships_on_auto
from voidsail.commands.request import Arg
from voidsail.errors import Refusal, quoted
from voidsail.model.battle import Hex
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.rules.combat.hexes import parse_facing, parse_hex
from voidsail.text.message import message
from voidsail.text.names import clean_name, find, fold
from voidsail.world import party
from voidsail.world.world import World


def parse_place(text: str) -> tuple[Hex, int | None]:
    """Read `22,18` or `22,18,SW` as a hex and its facing, if one is given."""
    where, _, last = text.replace(",", " ").rpartition(" ")
    faces = bool(where) and last[:1].isalpha()
    return parse_hex(where if faces else text), parse_facing(last) if faces else None


def _split_at_equals(text: str, form: str) -> tuple[str, str]:
    left, equals, right = (part.strip() for part in text.partition("="))
    if not (left and equals and right):
        raise Refusal(f"cannot read {quoted(text)}; write it like {form}")
    return left, right


class StartBattle(Command, frozen=True):
    """Start a battle and roll initiative. The party's ships are one side, as is a ship with its prizes.

    Every other ship is its own side, unless --side says otherwise. If only one side is named, the party's
    ship is the other. All the ships are moved to the battle. Naming a hull, such as galleon, makes a new
    ship, and a ship with no crew gets a trained one.
    """

    words = "battle start"
    example = "battle start Monarch Shrike --auto Shrike"

    ships: Annotated[
        tuple[str, ...], Arg("Ships, hulls, monsters or their kinds.", positional=True, kind="ship")
    ] = ()
    side: Annotated[tuple[str, ...], Arg('A side and its ships, as in "Pirates=Shrike,Magpie".')] = ()
    at: Annotated[tuple[str, ...], Arg('A ship\'s hex, and its facing if you like: "Shrike=22,18,SW".')] = ()
    auto: Annotated[tuple[str, ...], Arg("A ship or side whose turns the captain plays.", kind="ship")] = ()
    two_sides: Annotated[bool, Arg("All who are not the party's fight on one side.")] = False
    only_named: Annotated[bool, Arg("The party's ship fights only if it is named.", hidden=True)] = False

    def _sides(self, world: World) -> list[tuple[Ship | Creature | str, str | None]]:
        """Each ship, monster, or name of a hull or kind to be made, with its --side or else None."""
        loose = identify(world, self.ships)
        found: list[tuple[Ship | Creature | str, str | None]] = [(entrant, None) for entrant in loose]
        spellings: dict[str, str] = {}
        for text in self.side:
            side, names = _split_at_equals(text, '"Pirates=Shrike,Magpie"')
            side = spellings.setdefault(fold(side), clean_name(side))
            for entrant in identify(world, split_names(world, names)):
                if (entrant, None) in found:
                    found[found.index((entrant, None))] = entrant, side
                elif not isinstance(entrant, str) and any(entrant == other for other, _ in found):
                    raise Refusal(message("{} is on two sides; name it in one --side", entrant.name))
                else:
                    found.append((entrant, side))
        return found

    def run(self, world: World) -> None:
        if world.state.battle and not world.state.battle.over:
            raise Refusal(message("a battle is under way; `battle show` shows it, and `battle end` ends it"))
        if world.state.melee:
            raise Refusal(message("a melee is under way; end it first with `melee end`"))
        sides = self._sides(world)
        ours = None if self.only_named else world.party_ship
        one_side = len({side or index for index, (_, side) in enumerate(sides)}) == 1
        if ours and one_side and ours not in (entrant for entrant, _ in sides):
            sides.insert(0, (identify(world, [ours.name])[0], None))
        ships = gathering.gather(world, [entrant for entrant, _ in sides])
        entrants = [(ship, side) for ship, (_, side) in zip(ships, sides, strict=True)]
        allied = (lambda a, b: world.of_party(a) == world.of_party(b)) if self.two_sides else world.allied
        entries = {key: Entry(key, side) for key, side in party.sides(entrants, allied).items()}
        if len({entry.side for entry in entries.values()}) < 2:
            raise Refusal(
                message("a battle needs two sides; add an enemy[[, as in: battle start Monarch Shrike]]")
            )
        for text in self.at:
            name, place = _split_at_equals(text, '"Shrike=22,18,SW"')
            ship, (spot, facing) = find(name, ships, "ship in this battle called").id, parse_place(place)
            entries[ship] = replace(entries[ship], hex=spot, facing=facing)
        fight = turns.line_up(world, list(entries.values()))
        for ship in ships_named(fight, self.auto):
            fight.change(ship, auto=True)
        turns.begin(fight)
        PlayOn(ships_on_auto(fight)).play(fight)
