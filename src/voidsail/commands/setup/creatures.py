"""Importing creatures and ships: new ones join the campaign, and those already in it are updated."""

from collections import Counter, defaultdict

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.setup.abilities import AbilityImport
from voidsail.commands.setup.namesakes import Row
from voidsail.commands.setup.ships import import_ship
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.imports import (
    ImportAssumed,
    Imported,
    ImportFigures,
    ImportIgnored,
    ImportOverruled,
    ImportUpdated,
    WaitsOffstage,
)
from voidsail.model.attacks import with_attacks_as_text, write_attacks, write_breath
from voidsail.model.creature import Creature, Life, Vitals
from voidsail.model.files.sheets import CreatureSheet, Sheets
from voidsail.model.ship import Ship
from voidsail.model.state import LastImport, RowUse
from voidsail.model.traits import ABILITIES, Traits, write_classes
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import merging, roster
from voidsail.rules.creature.moment import has_evasion
from voidsail.text.changes import say_changes
from voidsail.text.names import fold, short_list
from voidsail.world.world import World

# If a file has more creatures than this, the printed log folds the lines about each.
_FEW = 30


class ImportSheets(Command, frozen=True):
    """What `import` does once its files are read."""

    words = "import sheets"
    internal = True

    files: tuple[Sheets, ...]
    ship: str | None = None
    offstage: bool = False
    picked: tuple[str, ...] = ()

    def run(self, world: World) -> None:
        limits.within(sum(len(file.ships) for file in self.files), 0, limits.SHIPS, "the number of ships")
        picked = {fold(name) for name in self.picked}
        # Ships first, so that a crew can board one that came with it.
        for file in self.files:
            for sheet in file.ships:
                import_ship(world, sheet, file.file, self.offstage, again=fold(sheet.name) in picked)
        named = None if self.ship is None else finding.ship(world, self.ship)
        crew = _CrewImporter(world, named, self.offstage, picked)
        for file in self.files:
            crew.import_file(file)
        world.update(imports=world.state.imports | crew.imports)
        for ship in crew.ships:
            roster.check_newcomers(world, world.ships[ship])


class _CrewImporter:
    """Adds or updates the creatures of one `import` command, and reports what it assumed."""

    def __init__(self, world: World, ship: Ship | None, offstage: bool, picked: set[str]) -> None:
        self.world, self.ship, self.offstage, self.picked = world, ship, offstage, picked
        everyone = world.creatures.values()
        self.ids = {fold(creature.joined_as or creature.name): creature.id for creature in everyone}
        self.ids |= {fold(creature.name): creature.id for creature in everyone}
        self.taken = {fold(creature.name) for creature in everyone}
        self.fleet = {fold(ship.name): ship for ship in world.ships.values()}
        self.imports = dict(world.state.imports)
        self.sources = {last.source: key for key, last in self.imports.items() if last.source}
        self.ships: set[int] = set()
        self.tally = Counter[str]()
        self.assumed: dict[str, list[str]] = {}

    def import_file(self, file: Sheets) -> None:
        world, self.tally, self.assumed = self.world, Counter(), defaultdict(list)
        attention = Attention.ROUTINE if len(file.creatures) > _FEW else Attention.PLAIN
        for sheet in file.creatures:
            named = self._named_for_ship(sheet, file) if file.is_roster else sheet
            self._import_sheet(named, file, attention)
        counts = {key: self.tally[key] for key in ("added", "updated", "unchanged")}
        world.note(None, Imported(file=file.file, format=file.format, ships=len(file.ships), **counts))
        assumed = [f"{what}: {short_list(names)}" for what, names in self.assumed.items()]
        for kind, notices in ((ImportAssumed, [*file.assumed, *assumed]), (ImportIgnored, file.ignored)):
            for text in notices:
                world.note(None, kind(text))

    def _named_for_ship(self, sheet: CreatureSheet, file: Sheets) -> CreatureSheet:
        """The roster's row, renamed if another ship already has different people of that name."""
        ship = self.ship or self.fleet.get(fold(sheet.ship or "")) or self.world.party_ship
        if ship is None:
            return sheet
        last = self.imports.get(fold(sheet.name), LastImport({}, {}))
        ids = (last.ids.get(key) or self.ids.get(key, 0) for key in map(fold, sheet.names))
        namesakes = [self.world.creatures[key] for key in ids if key in self.world.creatures]
        row = Row(sheet, file.file, ship, ship_was_given=self.ship is not None)
        use = row.earlier_use(last.uses, namesakes)
        if use is None:
            use = RowUse(ship.id, file.file, row.name_when_new(last.uses, namesakes))
            self.imports[fold(sheet.name)] = replace(last, uses=(*last.uses, use))
            if use.name != sheet.name:
                guess = "that namesakes on another ship are other people, so these are named"
                self.assumed[guess].append(use.name)
        return sheet if fold(use.name) == fold(sheet.name) else replace(sheet, name=use.name)

    def _last_import(self, sheet: CreatureSheet) -> LastImport:
        """The sheet's last import. A creature renamed in its file is found by `source`, and renamed here."""
        key, earlier = fold(sheet.name), self.sources.get(sheet.source)
        if earlier in (None, key) or key in self.taken or earlier not in self.imports:
            return self.imports.get(key, LastImport({}, {}))
        last = self.imports[earlier]
        if (creature := self.world.creatures.get(last.ids[earlier])) and fold(creature.name) == earlier:
            self.world.put(replace(creature, name=sheet.name, joined_as=creature.joined_as or creature.name))
            self.world.note(creature, ImportUpdated(f"name {sheet.name}"))
        return replace(last, ids={key: last.ids[earlier]})

    def _import_sheet(self, sheet: CreatureSheet, file: Sheets, attention: Attention) -> None:
        """Update or add each creature of a sheet, and record what the file said for the next import."""
        world, last, from_file = self.world, self._last_import(sheet), merging.stated_fields(sheet)
        kind = "roster" if file.is_roster else file.format
        last_stated = ({} if file.is_roster else merging.default_fields()) | last.stated.get(kind, {})
        ids, new = dict(last.ids), []
        abilities = AbilityImport(world, sheet, last.abilities)
        for name in sheet.names:
            key = fold(name)
            if creature := world.creatures.get(ids.get(key, 0)) or world.creatures.get(self.ids.get(key, 0)):
                if creature.pc and not sheet.pc and not file.is_roster and kind not in last.stated:
                    raise Refusal(
                        f"{creature.name} is a player character, "
                        f"and {file.file} has a monster of that name; rename one"
                    )
                ids[key] = creature.id
                changed = self._update(
                    creature, last_stated, from_file, attention, imported_before=kind in last.stated
                )
                changed |= abilities.give(creature.id, afresh=key in self.picked)
                self.tally["updated" if changed else "unchanged"] += 1
                if self.ship is not None and creature.ship != self.ship.id:
                    guess = "that those who are elsewhere already stay there, until they are moved"
                    self.assumed[guess].append(creature.name)
            elif key in ids and not {key, fold(sheet.name)} & self.picked:
                self.assumed["that those you removed stay away, unless picked by name"].append(name)
            else:
                new.append(name)
        if new:
            added = self._add(new, sheet, self._ship_for(sheet, file), attention)
            ids |= {fold(creature.name): creature.id for creature in added}
            abilities.give(added[0].id, afresh=True)
        stated = last.stated | {kind: last_stated | from_file if file.is_roster else from_file}
        self.imports[fold(sheet.name)] = replace(
            last, ids=ids, stated=stated, source=sheet.source or last.source, abilities=abilities.brought
        )
        if not file.is_roster and (shown := world.creatures.get(ids[fold(sheet.name)])):
            world.note(shown, _figures(shown.traits, world.rules), "", attention)
            abilities.report(shown, attention)

    def _ship_for(self, sheet: CreatureSheet, file: Sheets) -> Ship | None:
        """The ship that newcomers join, or None if they are to wait offstage."""
        named = self.ship or self.fleet.get(fold(sheet.ship or ""))
        if named or self.offstage or sheet.offstage or not (file.is_roster or sheet.pc):
            return named
        if sheet.ship:
            self.assumed["the party's ship for those listed on an unknown one"].append(sheet.ship)
        return finding.ship(self.world, None)

    def _add(
        self, names: list[str], sheet: CreatureSheet, ship: Ship | None, attention: Attention
    ) -> list[Creature]:
        world, from_file = self.world, merging.stated_fields(sheet)
        roster.check_headcount(world, len(names))
        blank, _ = merging.merged(Creature(0, "", Traits(), Vitals(1)), {}, from_file)
        recruit = replace(
            roster.newcomer(ship, blank.traits), pc=blank.pc, hidden=blank.hidden, notes=blank.notes
        )
        recruit = replace(recruit, station=blank.station, cabin=blank.cabin, role=blank.role, wage=blank.wage)
        added = [roster.enlist_as(world, name, recruit) for name in names]
        self.ids |= {fold(creature.name): creature.id for creature in added}
        self.tally["added"] += len(added)
        if ship:
            self.ships.add(ship.id)
            roster.note_joined(world, ship, sheet.name, added, attention)
        else:
            world.note(replace(added[0], name=sheet.name), WaitsOffstage(), "", attention)
        if "max_hp" not in sheet.traits:
            self.assumed[f"{Traits().max_hp} hit points for a newcomer with none stated"].append(sheet.name)
        # A creature imported with 0 hit points is stable, so that importing starts no death saves.
        state: Life | None = "dead" if sheet.dead else "stable" if sheet.current_hp == 0 else None
        hp = None if state or sheet.current_hp == blank.traits.max_hp else sheet.current_hp
        for creature in added if state or hp or sheet.exhaustion else ():
            roster.overrule(world, creature, hp, sheet.exhaustion, state)
        return added

    def _update(
        self,
        old: Creature,
        last_stated: merging.Stated,
        from_file: merging.Stated,
        attention: Attention,
        *,
        imported_before: bool,
    ) -> bool:
        """Take what the file has changed since `last_stated`, and say whether the creature changed."""
        new, overruled = merging.merged(old, last_stated, from_file)
        if new == old:
            return False
        self.world.put(replace(new, vitals=roster.with_traits(self.world, old, new.traits).vitals))
        before, after = (asdict(each.traits) | asdict(each) | {"traits": None} for each in (old, new))
        changes = to_builtins({key: value for key, value in after.items() if value != before[key]})
        if old.ship and "breathes" in changes:
            self.ships.add(old.ship)
        shown = with_attacks_as_text(changes) | ({"notes": "changed"} if "notes" in changes else {})
        self.world.note(old, ImportUpdated(say_changes(shown)), "", attention)
        if overruled and imported_before:
            self.world.note(old, ImportOverruled(say_changes(with_attacks_as_text(overruled))))
        return True


def _figures(traits: Traits, rules: Rules) -> ImportFigures:
    """The figures that were worked out, so that the game master can check them against the sheet."""
    speeds = {"walk": traits.speed, "fly": traits.fly, "swim": traits.swim}
    return ImportFigures(
        sort=f"{traits.size} {traits.type}",
        classes=write_classes(traits.classes),
        hp=traits.max_hp,
        ac=traits.ac,
        scores=", ".join(f"{short.title()} {getattr(traits, long)}" for short, long in ABILITIES.items()),
        con_save=traits.save("con"),
        dex_save=traits.save("dex"),
        vulnerable=", ".join(traits.vulnerable),
        attacks="; ".join(filter(None, (write_attacks(traits.attacks), write_breath(traits.breath_weapon)))),
        speeds=", ".join(f"{way} {feet} ft" for way, feet in speeds.items() if feet),
        evasion=has_evasion(traits, rules),
        resist=", ".join(traits.resist),
        immune=", ".join(traits.immune + traits.condition_immune),
    )
