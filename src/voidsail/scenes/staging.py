"""The ships or monsters that were chosen for an encounter, made ready to play."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.dice.table import keyed_total
from voidsail.events.battle.prizes import MonsterAdded
from voidsail.events.crew import Removed
from voidsail.events.story.encounters import ShipStaged, StagedOdds
from voidsail.model.creature import Creature
from voidsail.model.ledger import Lot
from voidsail.model.ship import PORTIONS, Allegiance, Ship
from voidsail.model.values.combat import Difficulty
from voidsail.play.crew import monsters
from voidsail.play.crew.roster import dismiss, enlist
from voidsail.play.ledger import hold, purses
from voidsail.play.ship import crewing
from voidsail.play.ship.fleet import add_ship, new_ship, remove_ship
from voidsail.play.story import factions
from voidsail.play.story.secret_dice import pick_secretly
from voidsail.rules.combat import guns
from voidsail.rules.ship import air, hull
from voidsail.scenes.enemies import choosing, estimate, forces
from voidsail.scenes.enemies.choosing import Enemy, MonsterPlan
from voidsail.scenes.enemies.forces import ShipPlan
from voidsail.text.durations import DAY
from voidsail.text.money import GOLD
from voidsail.text.names import fold, key_as_words
from voidsail.text.numbers import plural
from voidsail.world.places import alongside
from voidsail.world.world import World

RULE = "combat.stage"


_TENTHS = 10


def _crew(world: World, ship: Ship, plan: ShipPlan, name: str | None, *, undead: bool) -> str:
    """Give the ship a crew and a captain, and return the captain's name, which is rolled if not given."""
    rule = world.rules.combat.stage
    used = {word for creature in world.creatures.values() for word in creature.name.split()}
    parts = (
        [part for part in names if part not in used] or names for names in (rule.forenames, rule.surnames)
    )
    name = name or crewing.unused_ship_name(world, " ".join(pick_secretly(world, names) for names in parts))
    # A captain who sails alone is the pilot too.
    crewing.fill_crew(world, ship, plan.quality, max(1, plan.crew - 1))
    traits = forces.captain_traits(plan.quality, world.rules)
    if plan.crew > len(world.crew(ship)):
        enlist(world, ship, name, traits, station="captain")
    else:
        alone = world.crew(ship)[0]
        world.amend(alone, name=name, traits=replace(alone.traits, ac=traits.ac, attacks=traits.attacks))
    for creature in world.crew(ship) if undead else ():
        world.amend(creature, traits=replace(creature.traits, type="undead", breathes=False, eats=False))
    return name


def _roll_secretly(world: World, dice: str) -> int:
    return max(0, keyed_total(world.state.secret, f"stage:{pick_secretly(world, range(10**9))}", dice))


def provision(world: World, ship: Ship, theme: str) -> Ship:
    """Give the ship its air, food, coin and cargo."""
    rules, rule, muster = world.rules, world.rules.combat.stage, world.muster(ship)
    if theme in rule.calling and (supply := rules.air.supply):
        own = air.measured(air.renewed(ship.air), ship.hull, muster.air_use.breathers, supply, rules)
        left = _roll_secretly(world, rule.air_days) * DAY * air.rate(ship.hull, muster.air_use, supply)
        world.amend(ship, air=replace(own, used=max(0, own.stage - left), quality="fresh"))
    days = _roll_secretly(world, rule.ration_days)
    world.amend(ship, rations=days * (len(muster.eaters) or ship.hull.min_crew) * PORTIONS)
    purses.open_purse(world, ship, _roll_secretly(world, rule.ton_gp) * hull.tons(ship.hull, rules) * GOLD)
    percent = 100 if theme in rule.traders else 0 if guns.is_warship(ship.hull, rules) else rule.laden_percent
    left, goods = hull.capacity(ship.hull, rules) * percent // 100, list(rules.goods)
    lots = pick_secretly(world, range(min(rule.most_goods, len(goods)))) + 1 if goods else 0
    for more in reversed(range(lots)):  # each lot takes a random part of what is left, and the last all
        if tenths := pick_secretly(world, range(left + 1)) if more else left:
            hold.stow(world, ship, Lot(goods.pop(pick_secretly(world, range(len(goods)))), tenths))
            left -= tenths
    return world.ships[ship.id]


def _arms_in_words(ship: Ship) -> str:
    counts = Counter(mounted.name for mounted in ship.weapons)
    return " and ".join(plural(count, key_as_words(name)) for name, count in counts.items())


def stage_ship(
    world: World,
    theme: str,
    party: Ship,
    enemy: Enemy[ShipPlan],
    name: str | None,
    *,
    storied: bool,
    captain: str | None = None,
) -> Ship:
    """Add one of an encounter's ships: offstage, with a captain, a crew and air.

    With `storied`, it is given its motive and a secret. A scene passes False, as it has its own.
    """
    rule, plan = world.rules.combat.stage, enemy.plan
    # A ship is a place to sail to, so it must not pass for a body.
    taken = {fold(thing.name) for things in (world.ships, world.atlas.bodies) for thing in things.values()}
    names = [listed for listed in rule.ships if fold(listed) not in taken] or rule.ships
    fitting = rule.deserted_secrets if theme in rule.deserted else rule.secrets
    secrets = [listed for listed in fitting if all(listed not in old.notes for old in world.ships.values())]
    ship = new_ship(world, name or crewing.unused_ship_name(world, pick_secretly(world, names)), plan.hull)
    secret = pick_secretly(world, secrets or fitting)
    deserted, undead = theme in rule.deserted, theme in rule.undead
    # The ship's air is counted in tenths of a stage, and is sometimes foul.
    deadly = _TENTHS * air.STAGES.index("deadly")
    used = deadly if deserted or undead else pick_secretly(world, range(_TENTHS + 2))
    ship = replace(
        alongside(world, ship, party),
        air=replace(ship.air, used=used, stage=_TENTHS, stated=True),
        offstage=True,
        near=party.id,
        weapons=plan.weapons,
        boards=plan.motive in rule.grasping,
        notes=f"{theme.capitalize()}." + (f" It {plan.motive}. Its secret: {secret}" if storied else ""),
    )
    if theme in rule.wrecks:
        hp = pick_secretly(world, range(1, 1 + max(1, ship.hp * rule.wreck_percent // 100)))
        ship = replace(
            ship, hp=hp, halved=True, derelict=True, helm=replace(ship.helm, stopped="broken", running=False)
        )
    elif enemy.hp:
        ship = replace(ship, hp=enemy.hp)
        ship = replace(ship, halved=hull.at_half(ship, world.rules))
    ship = add_ship(world, ship)
    captain = None if deserted else _crew(world, ship, plan, captain, undead=undead)
    ship = provision(world, world.ships[ship.id], theme)
    world.note(
        ship,
        ShipStaged(
            count=len(world.crew(ship)),
            air=ship.air.quality,
            hull=plan.hull,
            captain=captain,
            quality=plan.quality,
            motive=plan.motive if storied else "",
            secret=secret if storied else "",
            arms=_arms_in_words(ship),
            hp=ship.hp,
            max_hp=ship.hull.hp,
        ),
        RULE,
        Attention.SECRET,
    )
    factions.enlist_hunter(world, ship, theme)
    return ship


def stage_ships(
    world: World, theme: str, party: Ship, enemy: Enemy[ShipPlan], name: str | None = None, *, storied: bool
) -> list[Ship]:
    """Add an encounter's ships, as one fleet. The first has `name`."""
    ships = [
        stage_ship(world, theme, party, enemy, None if number else name, storied=storied)
        for number in range(enemy.count)
    ]
    if len(ships) > 1:
        fleet = Allegiance(world.new_id())
        for ship in ships:
            world.amend(ship, allegiance=fleet)
    return [world.ships[ship.id] for ship in ships]


def stage_monsters(
    world: World, party: Ship, enemy: Enemy[MonsterPlan], name: str | None = None
) -> list[Creature]:
    """Add an encounter's monsters, offstage. The first has `name`."""
    kind, traits, made = enemy.plan.kind, choosing.traits_of(world.rules, enemy.plan), list[Creature]()
    for _ in range(enemy.count):
        own = name if name and not made else monsters.unused_name_for(world, kind)
        monster = monsters.spawn(world, own, kind, traits, party)
        world.amend(monster, vitals=replace(monster.vitals, hp=enemy.hp or traits.max_hp))
        made.append(monster := world.creatures[monster.id])
        added = MonsterAdded(kind, traits.max_hp, traits.ac, enemy.plan.percent, monster.vitals.hp)
        world.note(monster, added, "combat.monster", Attention.SECRET)
    return made


def just_staged(world: World) -> list[Ship | Creature]:
    """The latest enemy, while another may replace it: no time passed, and no reveal, rename or visitor."""
    staged = world.state.staged
    if (
        not staged
        or staged.seconds != world.now
        or world.state.encounter
        or staged.met.ship not in world.ships
    ):
        return []
    foes = [foe for key in staged.foes if (foe := world.ships.get(key) or world.creatures.get(key))]
    crew = (creature for foe in foes if isinstance(foe, Ship) for creature in world.crew(foe))
    is_untouched = all(foe.offstage and foe.name == staged.foes[foe.id] for foe in foes) and all(
        min(staged.foes) < creature.id <= staged.last_id for creature in crew
    )  # ids are given in order, so a creature outside that span was not staged with them
    return foes if is_untouched else []


def take_back(world: World, foes: Sequence[Ship | Creature]) -> None:
    for foe in foes:
        world.note(foe, Removed(), RULE)
        if isinstance(foe, Creature):
            dismiss(world, foe)
        else:
            remove_ship(world, foe)


def note_odds(world: World, party: Ship, staged: Sequence[Ship | Creature], wanted: Difficulty) -> None:
    """Tell the game master how hard the fight would be, and whether that is what was `wanted`."""
    manned = all(not isinstance(foe, Ship) or world.muster(foe).conscious for foe in staged)
    if party.wrecked or not (manned and world.muster(party).conscious):
        return
    rules, matchup = world.rules.combat, choosing.matchup(world, party, staged)
    odds, error = matchup.log_odds(), rules.estimate.error
    win, margin = estimate.chance(odds), (estimate.chance(odds + error) - estimate.chance(odds - error)) / 2
    told = StagedOdds(
        " and ".join(foe.name for foe in staged),
        round(win, 2),
        round(1 - win, 2),
        0.0,
        round(margin, 2),
        matchup.rounds,
        wanted,
        estimate.rating(odds, rules),
    )
    world.note(party, told, "combat.difficulty", Attention.SECRET)
