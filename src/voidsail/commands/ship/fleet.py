"""Adding, changing and removing ships."""

from typing import Annotated, Any

from msgspec.structs import asdict, replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.crew.monster import RevealMonster
from voidsail.commands.request import Arg, adjustable_arg, signed_changes, with_change_applied
from voidsail.commands.ship.flags import FIGURES, ShipFlags
from voidsail.commands.world.faction import FactionFlag, set_faction
from voidsail.errors import Refusal
from voidsail.events.crew import Overruled, Removed
from voidsail.model.ship import PORTIONS, Ship
from voidsail.play.crew import monsters
from voidsail.play.crew.roster import check_room
from voidsail.play.ship import envelopes, fleet
from voidsail.play.voyage import convoys, voyages
from voidsail.rules.ship import hull
from voidsail.text.changes import say_changes
from voidsail.text.message import message
from voidsail.text.names import choose, fold, unused_name
from voidsail.world import party
from voidsail.world.world import World

# Each figure that can be overridden, by its flag.
_FIGURES = {field.flag[2:]: field.attribute for field in FIGURES.values()}


class AddShip(ShipFlags, Command, frozen=True):
    """Add a ship. Any figure of its hull can be overridden."""

    words = "ship add"
    example = "ship add Monarch --hull tradesman --at Verdance --rations 600"

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    hull: Annotated[str, Arg("Its hull; `rules hulls` lists them.", kind="hull")]
    offstage: Annotated[bool, Arg("Keep it hidden and frozen in time until `ship reveal`.")] = False

    def run(self, world: World) -> None:
        name = fleet.hull_named(world.rules, self.hull)
        ship = fleet.new_ship(world, self.name, name, self.figures(world.rules))
        ship = fleet.add_ship(world, self.fitted(world, replace(ship, offstage=self.offstage)))
        if self.near and not self.offstage:
            voyages.slow_others(world, ship)


def _change_hands(world: World, ship: Ship, *, ours: bool) -> None:
    """Do what --ours asks: put the ship in the party's fleet, or take it out."""
    if ours:
        fleet.add_to_fleet(world, ship, finding.ship(world, None), prize=ship.captor is not None)
    elif ship.id in party.homes(world.state):
        raise Refusal(
            message(
                "{} is the party's own ship, or has a player character in its crew; "
                "`crew move` and `ship set NAME --party` take them to another",
                ship.name,
            )
        )
    else:
        fleet.remove_from_fleet(world, ship)


class SetShip(ShipFlags, Command, frozen=True):
    """Change a ship, or overrule what has happened to it."""

    words = "ship set"
    example = "ship set Monarch --rations 900"
    edits = "ship"

    ship: finding.ShipName = None
    name: Annotated[str | None, Arg("A new name.", kind="name")] = None
    hp: Annotated[int | None, adjustable_arg("Its maximum hit points", (1, limits.NUMBER))] = None
    current_hp: Annotated[int | None, adjustable_arg("Its hit points now", (0, limits.NUMBER))] = None
    relative: tuple[str, ...] = ()  # the fields above that were given as changes, such as +5
    usual: Annotated[
        tuple[str, ...], Arg("A figure to reset to its value in the rules.", choices=tuple(_FIGURES))
    ] = ()
    party: Annotated[bool, Arg("Make it the party's ship.")] = False
    ours: Annotated[
        bool | None,
        Arg("It is one of the party's ships, as a prize is: they see it, feed it and fight beside it."),
    ] = None
    offstage: Annotated[bool, Arg("Hide it, and freeze it in time until `ship reveal`.")] = False
    faction: FactionFlag = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        ship = finding.ship(world, names[0])
        return asdict(ship.hull) | {
            "name": ship.name,
            "current_hp": ship.hp,
            "rations": None if ship.rations is None else ship.rations // PORTIONS,
            "notes": ship.notes,
            "party": ship.id == world.state.party,
            "offstage": ship.offstage,
        }

    def run(self, world: World) -> None:
        old = finding.ship(world, self.ship)
        changes = self.given(*ShipFlags.__struct_fields__)
        changes |= {
            key: value for key in ("name", "party", "offstage", "usual") if (value := getattr(self, key))
        }
        changes |= signed_changes(self) | self.given("ours")
        set_faction(world, old, self.faction)
        if not changes and self.faction is not None:
            return
        if not changes:
            raise Refusal(
                message("nothing to change[[; give a flag such as --rations 600 (see `ship set --help`)]]")
            )
        if self.at or self.near or self.offstage:
            finding.refuse_if_fighting(old)
        if (old.offstage or self.offstage) and (self.party or world.state.party == old.id):
            raise Refusal(
                message("the party's ship cannot be offstage; choose another with `ship set NAME --party`")
            )
        world.note(old, Overruled(changes=say_changes(changes)))
        usual = {_FIGURES[choose(figure, _FIGURES, "figure")] for figure in self.usual}
        overrides = {key: value for key, value in old.overrides.items() if key not in usual}
        absolute = with_change_applied(self, "hp", old.hull.hp, 1, limits.NUMBER)
        ship = hull.overridden(replace(old, overrides=overrides), world.rules, absolute.figures(world.rules))
        absolute = with_change_applied(absolute, "current_hp", old.hp, 0, ship.hull.hp)
        if self.name is not None:
            others = (other for other in world.ships.values() if other.id != ship.id)
            ship = replace(ship, name=unused_name(self.name, others, "ship"))
        ship = absolute.fitted(world, replace(ship, offstage=old.offstage or self.offstage))
        if self.at or self.near or self.offstage:
            envelopes.part(world, ship)
        world.put(ship)
        if self.at or self.near:
            convoys.leave(world, ship)
        if self.helm:
            fleet.note_helm(world, ship)
        if self.max_crew is not None:
            check_room(world, ship)
        if self.party:
            world.update(party=ship.id)
        if self.ours is not None:
            _change_hands(world, ship, ours=self.ours)
        if self.near and not ship.offstage:
            voyages.slow_others(world, ship)


class RevealShip(Command, frozen=True):
    """Bring an offstage ship into play. Its clocks start now."""

    words = "ship reveal"
    example = "ship reveal Shrike --near Monarch"

    ship: finding.NamedShip
    near: Annotated[str | None, Arg("A ship that it appears beside.", kind="ship")] = None

    def run(self, world: World) -> None:
        if any(fold(monster.name) == fold(self.ship) for monster in monsters.roaming(world)):
            RevealMonster(self.ship, self.near).run(world)
            return
        ship = finding.ship(world, self.ship)
        if not ship.offstage:
            raise Refusal(f"{ship.name} is in play already")
        fleet.reveal(world, ship, finding.ship(world, self.near) if self.near else None)


class RemoveShip(Command, frozen=True):
    """Take a ship out of the campaign."""

    words = "ship remove"
    example = "ship remove Shrike --with-crew"

    ship: finding.NamedShip
    with_crew: Annotated[bool, Arg("Remove all who belong to it too.")] = False

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship, whole=True)
        crew = world.crew(ship)
        finding.refuse_if_fighting(ship)
        if crew and not self.with_crew:
            raise Refusal(
                message(
                    "{} still has a crew of {}; move them with `crew move`, or add --with-crew",
                    ship.name,
                    len(crew),
                )
            )
        world.note(ship, Removed())
        fleet.remove_ship(world, ship)
