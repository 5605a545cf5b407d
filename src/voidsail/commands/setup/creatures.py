"""Creatures and ships that were read from files join the campaign, or bring their namesakes up to date."""

from collections import Counter
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.setup.ships import take_ship
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal, quoted
from voidsail.events.imports import ImportAssumed, Imported, ImportFigures, ImportIgnored, ImportUpdated
from voidsail.model.creature import Creature, Life
from voidsail.model.sheets import CreatureSheet, Sheets
from voidsail.model.ship import Ship
from voidsail.model.traits import ABILITIES, Traits, write_classes
from voidsail.play.crew.roster import (
    cabin_name,
    check_headcount,
    check_newcomers,
    enlist,
    note_joined,
    overrule,
    retrait,
)
from voidsail.text.changes import say_changes
from voidsail.text.message import message
from voidsail.text.names import fold
from voidsail.world.world import World

# From a longer list, who joined or changed is folded in the printed log.
_FEW = 30


class TakeSheets(Command, frozen=True):
    """What `import` does once its files are read."""

    words = "import sheets"
    internal = True

    files: tuple[Sheets, ...]
    ship: str | None = None
    offstage: bool = False

    def run(self, world: World) -> None:
        limits.within(sum(len(file.ships) for file in self.files), 0, limits.SHIPS, "the number of ships")
        if self.offstage and not any(file.ships for file in self.files):
            raise Refusal(
                message("--offstage is for imported ships; to hide creatures, give an offstage --ship")
            )
        # Ships first, so that a crew can board one that came with it.
        for file in self.files:
            for sheet in file.ships:
                take_ship(world, sheet, file.file, self.offstage)
        crew = _Crew(world, None if self.ship is None else finding.ship(world, self.ship))
        for file in self.files:
            crew.take(file)
        for ship in crew.ships:
            check_newcomers(world, world.ships[ship])


class _Crew:
    def __init__(self, world: World, ship: Ship | None) -> None:
        self.world = world
        self.ship = ship
        self.ids = {fold(creature.name): creature.id for creature in world.creatures.values()}
        self.ships: set[int] = set()

    def take(self, file: Sheets) -> None:
        world, tally = self.world, Counter[str]()
        attention = Attention.ROUTINE if len(file.creatures) > _FEW else Attention.PLAIN
        fleet = {fold(ship.name): ship for ship in world.ships.values()}
        strange, elsewhere = [], 0
        for sheet in file.creatures:
            there = [
                world.creatures[self.ids[key]] for name in sheet.names if (key := fold(name)) in self.ids
            ]
            for creature in there:
                tally["updated" if self._update(creature, sheet, attention) else "unchanged"] += 1
                elsewhere += self.ship is not None and creature.ship != self.ship.id
            if new := [name for name in sheet.names if fold(name) not in self.ids]:
                named = fleet.get(fold(sheet.ship or ""))
                if sheet.ship and not (named or self.ship):
                    strange.append(sheet.ship)
                self._add(new, sheet, self.ship or named or finding.ship(world, None), attention)
                tally["added"] += len(new)
            if not file.roster:
                self._show(world.creatures[self.ids[fold(sheet.name)]], attention)
        assumed = list(file.assumed)
        if strange:
            assumed.append(
                f"the party's ship for those listed on an unknown one, such as {quoted(strange[0])}"
            )
        if elsewhere:
            assumed.append(f"no move for {elsewhere:,} who are elsewhere already")
        counts = {key: tally[key] for key in ("added", "updated", "unchanged")}
        world.note(None, Imported(file=file.file, format=file.format, ships=len(file.ships), **counts))
        for kind, notices in ((ImportAssumed, assumed), (ImportIgnored, file.ignored)):
            for text in notices:
                world.note(None, kind(text))

    def _add(self, names: list[str], sheet: CreatureSheet, ship: Ship, attention: Attention) -> None:
        world, traits = self.world, sheet.over(Traits())
        check_headcount(world, len(names))
        added = [enlist(world, ship, name, traits, **_post(sheet, "")) for name in names]
        self.ids |= {fold(creature.name): creature.id for creature in added}
        self.ships.add(ship.id)
        note_joined(world, ship, sheet.name, added, attention)
        # Nobody starts dying because a list was read.
        state: Life | None = "dead" if sheet.dead else "stable" if sheet.current_hp == 0 else None
        hp = None if state or sheet.current_hp == traits.max_hp else sheet.current_hp
        for creature in added if state or hp or sheet.exhaustion else ():
            overrule(world, creature, hp, sheet.exhaustion, state)

    def _update(self, old: Creature, sheet: CreatureSheet, attention: Attention) -> bool:
        post = _post(sheet, old.notes)
        if old.where != "aboard":
            post.pop("cabin", None)
        traits = sheet.over(old.traits)
        changes = {key: value for key, value in asdict(traits).items() if value != getattr(old.traits, key)}
        changes |= {key: value for key, value in post.items() if value != getattr(old, key)}
        if not changes:
            return False
        self.world.put(replace(retrait(self.world, old, traits), **post))
        if old.ship and "breathes" in changes:
            self.ships.add(old.ship)
        said = {key: "none" if value is None else value for key, value in to_builtins(changes).items()}
        said |= {"notes": "changed"} if "notes" in said else {}
        self.world.note(old, ImportUpdated(changes=say_changes(said)), "", attention)
        return True

    def _show(self, creature: Creature, attention: Attention) -> None:
        """The figures that were worked out, so that the game master can check them against the sheet."""
        t = creature.traits
        self.world.note(
            creature,
            ImportFigures(
                sort=f"{t.size} {t.type}",
                classes=write_classes(t.classes),
                hp=t.max_hp,
                ac=t.ac,
                scores=", ".join(f"{short.title()} {getattr(t, long)}" for short, long in ABILITIES.items()),
                con_save=t.save("con"),
                dex_save=t.save("dex"),
                resist=", ".join(t.resist),
                immune=", ".join(t.immune + t.condition_immune),
            ),
            "",
            attention,
        )


def _post(sheet: CreatureSheet, notes: str) -> dict[str, Any]:
    """What the sheet states, as fields of `Creature`."""
    fields: dict[str, Any] = {"notes": sheet.notes_over(notes)}
    if sheet.pc is not None:
        fields["pc"] = sheet.pc
    if sheet.hidden is not None:
        fields["hidden"] = sheet.hidden
    if sheet.station:
        fields["station"] = None if sheet.station == "none" else sheet.station
    if sheet.cabin:
        fields["cabin"] = cabin_name(sheet.cabin)
    return fields
