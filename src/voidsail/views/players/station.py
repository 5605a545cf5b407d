"""What one player can do now, and what has come of their rolls."""

from voidsail.battle.abilities.using import in_fight
from voidsail.dice.answers import total_of
from voidsail.model.creature import Creature
from voidsail.model.state import State
from voidsail.text.ids import Mention
from voidsail.views.abilities import UsableAbility, usable_abilities
from voidsail.views.battle import choices
from voidsail.views.battle.document import fight_on_copy
from voidsail.views.battle.shapes import ActionStatus
from voidsail.views.character import CharacterSheet, character_sheet
from voidsail.views.documents import Document, only_fields_of
from voidsail.views.melee.document import patients
from voidsail.views.players.phone_ids import destinations, numbers_for, renumbered
from voidsail.views.players.rescues import Rescue, rescues
from voidsail.views.status.orders import DutyStatus, ProposalStatus, duties_status, orders_status
from voidsail.views.status.pending import roll_of
from voidsail.world.world import World


class Answered(Document, kw_only=True):
    """An answer whose result must wait for the others."""

    label: str
    purpose: str
    said: str
    can_take_back: bool


class OwnTurn(Document, kw_only=True):
    posts: list[str]
    actions: list[ActionStatus]
    pilots: bool
    speed_left: int
    done: bool


class OwnMeleeTurn(Document, kw_only=True):
    """`patients` are the dying to whom the player can give first aid."""

    patients: list[str]


class Station(Document, kw_only=True):
    """What a player can do. `orders` is the game master's setting; while it is off, nothing is offered."""

    orders: str
    turn: OwnTurn | None
    melee_turn: OwnMeleeTurn | None
    duties: list[DutyStatus]
    rescues: list[Rescue]
    proposals: list[ProposalStatus]
    destinations: list[str]
    abilities: list[UsableAbility]
    sheet: CharacterSheet | None  # None while it cannot be changed, as in a fight
    pressed: bool  # the character is in a fight, or one of the party is dying


def answered(state: State, player: Creature) -> Answered | None:
    """The player's latest answer to a roll, while others still wait. One typed as `=23` is a total."""
    given = [roll for roll in state.pending.answered if roll.who == player.id] if state.pending else []
    if not given:
        return None
    last, total = given[-1], total_of(given[-1])
    faces = (
        ""
        if total is None or last.answer.startswith("=") or last.answer == str(total)
        else f" (rolled {last.answer})"
    )
    said = f"{last.answer if total is None else total}{faces}" or "roll, left to the dice"
    return only_fields_of(Answered, roll_of(state, last), said=said, can_take_back=not last.rolled)


def can_act_in_turn(world: World, player: Creature) -> bool:
    """Whether it is the battle turn of the player's ship, and the player is fit to work."""
    turn = battle.turn if (battle := world.state.battle) and battle.turn_key else None
    return turn is not None and turn.ship == player.ship and world.fit(player)


def _turn(world: World, player: Creature) -> OwnTurn | None:
    """The player's part in their ship's battle turn, if it is now."""
    melee = world.state.melee
    if (melee and not melee.resumes) or not can_act_in_turn(world, player):
        return None
    fight = fight_on_copy(world)
    if fight is None or fight.turn is None or fight.fighters[fight.turn.ship].out:
        return None
    company = fight.company(fight.turn.ship)
    posts = [post for post, holder in company.holders.items() if holder == player.id]
    pilots = "pilot" in posts and company.steered
    return OwnTurn(
        posts=[*posts, *filter(None, [company.deputies.get(player.id)])],
        actions=choices.actions(fight, chances=False, player=player.id),
        pilots=pilots,
        speed_left=fight.speed_left() if pilots else 0,
        done=player.id in fight.turn.ready,
    )


def _melee_turn(world: World, player: Creature) -> OwnMeleeTurn | None:
    if not (world.state.melee and player.id in world.state.melee.whose_turn):
        return None
    return OwnMeleeTurn(patients=[Mention(patient.name, patient.id) for patient in patients(world, player)])


def station(world: World, player: Creature) -> Station:
    ship, may_order = world.ship_of(player), world.state.orders != "off" and world.of_party(player)
    ours = ship is not None and world.of_party(ship)
    numbers = numbers_for(world, player) if may_order else {}
    fight = fight_on_copy(world) if may_order else None
    characters = (creature for creature in world.creatures.values() if creature.pc)
    dying = any(pc.vitals.state == "dying" and world.knows(pc.id) for pc in characters)
    fighting = in_fight(world, fight, player)
    can_use = may_order and not player.vitals.dead
    return Station(
        orders=world.state.orders if may_order else "off",
        turn=renumbered(_turn(world, player), numbers) if may_order else None,
        melee_turn=renumbered(_melee_turn(world, player), numbers),
        duties=duties_status(world, ship, player) if ship and ours else [],
        rescues=renumbered(rescues(world, player), numbers) if may_order else [],
        proposals=[proposal for proposal in orders_status(world).proposals if proposal.by == player.name],
        destinations=renumbered(destinations(world), numbers) if may_order else [],
        abilities=renumbered(usable_abilities(world, fight, player, player=True), numbers) if can_use else [],
        sheet=character_sheet(player.traits, world.rules) if can_use and not fighting else None,
        pressed=may_order and (dying or fighting),
    )
