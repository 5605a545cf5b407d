"""A battle as data, for the game master and for players. The page and the chart are drawn from this alone."""

from collections import Counter
from string import ascii_uppercase

from voidsail.battle import dying
from voidsail.battle.fight import Fight
from voidsail.events.crew import say_who_can_help
from voidsail.model.battle import Fighter
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.pictures import portraits
from voidsail.rules.combat import crews, guns
from voidsail.rules.combat.hexes import FACINGS, say_hex
from voidsail.rules.ship import hull
from voidsail.text.ids import write_id
from voidsail.text.names import fold, short_list
from voidsail.text.numbers import plural
from voidsail.views.battle import choices
from voidsail.views.battle.shapes import (
    BattleStanding,
    BattleView,
    Dying,
    KnownCombatant,
    OwnTurn,
    SeenCombatant,
    WeaponStatus,
    WhoseTurn,
)
from voidsail.views.documents import only_fields_of
from voidsail.views.pictures.silhouettes import outline_of
from voidsail.world.world import World


def fight_on_copy(world: World) -> Fight | None:
    """The battle, brought up to date with what other commands did to its ships. `world` is not changed."""
    if world.state.battle is None:
        return None
    fight = Fight(World(world.freeze()), world.state.battle)
    fight.reckon()
    return fight


def _awaiting_help(fight: Fight) -> list[Creature]:
    return [patient for patient in dying.awaiting_help(fight) if fight.world.knows(patient.id)]


def _dying(fight: Fight) -> list[Dying]:
    helpers = {patient.name: dying.who_can_try(fight.world, patient) for patient in _awaiting_help(fight)}
    return [
        Dying(who=who, can_try=names, text=say_who_can_help(short_list(names)))
        for who, names in helpers.items()
    ]


def _summary(fight: Fight) -> str:
    if fight.over:
        result = f"{fight.winner} won" if fight.winner else "Drawn"
        return f"{result} in round {fight.round}."
    if patients := _awaiting_help(fight):
        names = short_list(patient.name for patient in patients)
        return f"Round {fight.round}: a death save is next for {names}."
    if fight.turn is None:
        return f"Round {fight.round}, between turns."
    return f"Round {fight.round}: the turn of {fight.name(fight.turn.ship)}."


def battle_standing(world: World) -> BattleStanding | None:
    """Whether the battle is decided, and where it stands."""
    fight = fight_on_copy(world)
    return BattleStanding(over=fight.over, summary=_summary(fight), dying=_dying(fight)) if fight else None


def _letters(fight: Fight) -> dict[int, str]:
    """A letter for each ship on the map: its initial, if no other ship has that."""
    found: dict[int, str] = {}
    for ship in sorted(fight.fighters):
        wanted = fold(fight.name(ship)).upper() + ascii_uppercase
        free = set(ascii_uppercase) - set(found.values())
        found[ship] = next((letter for letter in wanted if letter in free), "#")
    return found


def _seen(fight: Fight, fighter: Fighter, letter: str) -> SeenCombatant:
    """What anyone can see of a ship, and what the party has learned."""
    ship = fight.world.ships.get(fighter.ship)
    notes = [f"on fire (×{fighter.fires})"] if fighter.fires else []
    notes += [f"grappled to {fight.name(other)}" for other in fighter.grappled]
    notes += ["in melee"] if ship and ship.melee else []
    notes += ["rolling: attacks on it have disadvantage"] if fighter.rolling else []
    notes += ["a temporary ship"] if ship and ship.temporary else []
    return SeenCombatant(
        id=fighter.ship,
        name=fight.name(fighter.ship),
        monster=ship is None,
        outline=outline_of(ship.hull_name) if ship else (),
        letter=letter,
        side=fighter.side,
        hex=say_hex(fighter.hex),
        facing=FACINGS[fighter.facing],
        ours=fight.of_party(fighter.ship),
        friendly=fighter.side in (fight.party_sides or [fight.fighters[min(fight.fighters)].side]),
        out=fighter.out,
        fires=fighter.fires,
        grappled=[fight.name(other) for other in fighter.grappled],
        learned={str(fact): sight for fact, sight in fighter.learned},
        notes=notes,
    )


def _private_notes(fight: Fight, fighter: Fighter) -> list[str]:
    ship, company = fight.world.ships[fighter.ship], fight.company(fighter.ship)
    drift = plural(fighter.pace, "hex", "hexes")
    notes = [] if company.steered or fighter.out else [f"no working helm: drifts {drift} a turn"]
    notes += [f"Speed -{loss.what} for {plural(loss.turns, 'turn')}" for loss in fighter.slowed]
    notes += [f"{ship.weapons[jam.what].name} out for {plural(jam.turns, 'turn')}" for jam in fighter.jammed]
    notes += [f"{mounted.name} destroyed" for mounted in ship.weapons if not guns.is_intact(mounted)]
    notes += [f"{plural(fighter.dousing, 'round')} of dousing to go"] if fighter.dousing else []
    notes += [f"{len(company.fallen)} down"] if company.fallen else []
    if fighter.out is None:
        readied = {
            "battened down": fighter.battened,
            "aim trained": fighter.aimed,
            "meal ready": fighter.cooked,
            "taking aim": fighter.taking_aim,
            "trimmed for its next turn": fighter.trimming,
        }
        notes += [note for note, applies in readied.items() if applies]
    if (turn := fight.turn) and turn.ship == fighter.ship:
        notes += [f"aim taken: {turn.attack_bonus:+} to hit"] if turn.attack_bonus else []
        notes += [f"trimmed: {turn.speed_bonus:+} Speed"] if turn.speed_bonus else []
    notes += [f"first mate helps the {fighter.helped}"] if fighter.helped else []
    notes += [f"{meal.station} has +{fight.rules.cook.bonus}" for meal in fighter.meals]
    notes += ["the helm will be unmanned for its next turn"] if ship.helm.lapsed else []
    return [*notes, "lashing up a ship"] if fighter.lashing else notes


def _attack_notes(fight: Fight, monster: Creature, *, winded: bool) -> list[str]:
    traits = monster.present_traits
    blows = Counter(f"{hit.name} {hit.bonus:+}, {hit.damage}" for hit in crews.attack_routine(traits))
    notes = [
        f"{blow} (×{count}), at 1 hex" if count > 1 else f"{blow}, at 1 hex" for blow, count in blows.items()
    ]
    if breath := traits.breath_weapon:
        reach = plural(fight.rules.maul.breath_hexes, "hex", "hexes")
        notes.append("its breath is spent" if winded else f"{breath.name} {breath.damage}, within {reach}")
    return notes


def _weapons(fight: Fight, ship: Ship) -> list[WeaponStatus]:
    jammed = {jam.what for jam in fight.fighters[ship.id].jammed}
    return [
        WeaponStatus(
            number=index + 1,
            name=mounted.name,
            range=[weapon.min_hexes, weapon.max_hexes],
            ac=mounted.weapon.ac,
            hp=mounted.weapon.hp - mounted.damage,
            damage=weapon.damage,
            ready=guns.is_intact(mounted) and index not in jammed,
        )
        for index, mounted in enumerate(ship.weapons)
        for weapon in [guns.enchanted(mounted.weapon, ship.magic, fight.world.rules)]
    ]


def _known(fight: Fight, fighter: Fighter, letter: str) -> KnownCombatant:
    world, figures, seen = fight.world, fight.combatants[fighter.ship], _seen(fight, fighter, letter)
    if ship := world.ships.get(fighter.ship):
        kind, notes = ship.hull_name, seen.notes + _private_notes(fight, fighter)
    else:
        monster = world.creatures[fighter.ship]
        kind = monster.kind or monster.traits.type
        notes = [*monster.present_conditions, *_attack_notes(fight, monster, winded=fighter.winded)]
    return only_fields_of(
        KnownCombatant,
        seen,
        notes=notes,
        hull=kind,
        hp=figures.hp,
        max_hp=figures.max_hp,
        ac=figures.ac,
        threshold=figures.threshold,
        speed=fight.speed(fighter.ship),
        holes=ship.holes if ship else 0,
        most_holes=hull.holes_to_break(ship.hull, world.rules) if ship else 0,
        crew=world.muster(ship).conscious if ship else 0,
        initiative=fighter.initiative,
        auto=fighter.auto,
        weapons=_weapons(fight, ship) if ship else [],
    )


def _whose_turn(fight: Fight, *, known: bool) -> WhoseTurn:
    """Whose turn it is and, if the reader may know that ship's figures (`known`), what it has left."""
    turn = fight.acting
    whose = WhoseTurn(id=turn.ship, ship=fight.name(turn.ship), side=fight.fighters[turn.ship].side)
    if not known:
        return whose
    company, everyone = fight.company(turn.ship), fight.world.creatures
    return only_fields_of(
        OwnTurn,
        whose,
        speed=fight.speed(turn.ship),
        speed_left=fight.speed_left(),
        acted=list(turn.acted),
        stations={post: everyone[holder].name for post, holder in company.holders.items()},
        seconds={everyone[deputy].name: post for deputy, post in company.deputies.items()},
    )


def battle_view(world: World, *, players: bool = False) -> BattleView | None:
    """The battle, if there is one. `players` see nothing of a battle that the party is not in."""
    fight = fight_on_copy(world)
    if fight is None or (players and not fight.party_sides):
        return None
    turn, letters = fight.turn, _letters(fight)

    def known(ship: int) -> bool:
        return not players or fight.of_party(ship)

    playing = turn is not None and known(turn.ship) and fight.fighters[turn.ship].out is None
    ships = [
        (_known if known(fighter.ship) else _seen)(fight, fighter, letters[fighter.ship])
        for fighter in fight.fighters.values()
        if not players or fight.world.knows(fighter.ship)
    ]
    pictures = portraits(fight.world, players=players)
    for ship in ships:
        ship.picture = picture.id if (picture := pictures.get(write_id(ship.id))) else None
    return BattleView(
        round=fight.round,
        over=fight.over,
        winner=fight.winner,
        summary=_summary(fight),
        dying=_dying(fight),
        turn=_whose_turn(fight, known=known(turn.ship)) if turn else None,
        ships=ships,
        moves=choices.moves_open(fight) if playing else [],
        actions=choices.actions(fight, chances=not players) if playing else [],
        attacks=choices.attacks(fight, chances=not players) if playing else [],
    )
