"""Who may do what. A player may give only the commands that are listed here, with only these fields.

A refusal tells a player no secret: each name is looked up only among those that the player knows. The
admitted request holds ids, since things may be renamed while it waits as a proposal.
"""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from voidsail import limits
from voidsail.battle.actions import table
from voidsail.battle.actions.deck import OwnAttack
from voidsail.battle.actions.gunner import Fire
from voidsail.battle.actions.table import ACTIONS
from voidsail.battle.attacks import target_of
from voidsail.battle.fight import Fight
from voidsail.catalogue.compound.answer import AnswerRoll
from voidsail.catalogue.players import abilities, melee, sheet
from voidsail.commands import finding
from voidsail.commands.battle.act import Act, Move
from voidsail.commands.battle.done import Done
from voidsail.commands.battle.fights import fight_in_turn
from voidsail.commands.crew.duty import ClearDuty, SetDuty
from voidsail.commands.crew.health import Heal, Hurt
from voidsail.commands.crew.level import GainLevel
from voidsail.commands.crew.roster import SetCrew
from voidsail.commands.ledger.goal import SetGoal
from voidsail.commands.ledger.job import TakeJob
from voidsail.commands.ledger.market import Buy
from voidsail.commands.request import Request, build
from voidsail.commands.story.note import Note
from voidsail.commands.story.orders import Propose
from voidsail.commands.story.scene import Back
from voidsail.commands.voyage.fish import Fish
from voidsail.commands.voyage.sail import Sail
from voidsail.dice.answers import refuse_impossible
from voidsail.dice.notation import parse_dice
from voidsail.errors import Forbidden, Refusal
from voidsail.model.attacks import parse_damage
from voidsail.model.creature import Creature
from voidsail.model.ledger import Market
from voidsail.model.ship import Ship
from voidsail.model.state import State
from voidsail.play.ledger import hold
from voidsail.play.story import proposals
from voidsail.play.voyage import fishing
from voidsail.rules.combat import moves
from voidsail.text.ids import by_ids, write_id
from voidsail.text.money import parse_tons, say_money
from voidsail.text.names import Label, clean_text, find, fold
from voidsail.text.numbers import plural
from voidsail.views.ledger.holdings import known_market
from voidsail.views.ledger.market import market_status
from voidsail.views.players.phone_ids import destinations
from voidsail.views.players.rescues import rescues
from voidsail.views.story.told import jobs_offered
from voidsail.world.world import World

NOT_YOURS = "that is not yours to do"
_STEPS = {"F": "Go ahead", "L": "Turn left", "R": "Turn right"}
# `always` works even with orders off. A `signal` is carried out at once. An `order` is carried out at once if
# orders are on, and is otherwise a `proposal`, which waits for the game master.
Mode = Literal["always", "signal", "order", "proposal"]


def in_this_turn(state: State, player: int) -> object:
    return proposals.turn_of(state)


class Permit(Struct, frozen=True):
    """A player's right to give one command, with the `fields` that they may fill in.

    `admit` returns the request as it will be run, with its description, or refuses it. An order from an old
    page is stale only if what it `depends_on` has changed. `repeats` means that sending it twice may be
    deliberate. `second_proposal` says what happens to a proposal while a like one is open: an identical one
    is `ignored`, it is `added`, or it `replaces` the first. An order that `needs_approval` is always a
    proposal.
    """

    mode: Mode
    fields: str
    admit: Callable[[World, Creature, Any], tuple[Request, str]]
    depends_on: Callable[[State, int], object] | None = None
    repeats: bool = False
    second_proposal: Literal["ignored", "added", "replaces"] = "ignored"
    needs_approval: Callable[[State, Any], bool] = lambda *_: False

    def proposes(self, state: State) -> bool:
        return self.mode == "proposal" or (self.mode == "order" and state.orders != "on")


def _require(holds: object, why: str = NOT_YOURS) -> None:
    if not holds:
        raise Forbidden(why)


def _require_own_id(player: Creature, name: str | None) -> str:
    """Refuse any name but that of the player's own character, and return that character's id."""
    _require(name is None or name == write_id(player.id) or fold(name) == fold(player.name))
    return write_id(player.id)


def _waiting_rolls(state: State, player: int) -> object:
    return [roll.id for roll in state.pending.waiting if roll.who == player] if state.pending else []


def _admit_answer(world: World, player: Creature, request: AnswerRoll) -> tuple[Request, str]:
    pending = world.state.pending
    if request.take_back:
        given = [roll for roll in pending.answered if roll.who == player.id] if pending else []
        _require(given and not given[-1].rolled, "you have no answer that can be taken back")
        return AnswerRoll(take_back=_require_own_id(player, request.take_back)), ""
    waiting = [roll for roll in pending.waiting if roll.who == player.id] if pending else []
    _require(waiting, "no roll of yours is waiting")
    roll = clean_text(str(request.roll), 200)
    refuse_impossible(replace(waiting[0], answer=roll), world.rules.crew.rolls.slack)
    return AnswerRoll(roll, _require_own_id(player, request.name), id=request.id), ""


def _require_turn(world: World, player: Creature, named: str | None = None) -> Fight:
    battle = world.state.battle
    ours = battle and battle.turn_key and battle.turn and battle.turn.ship == player.ship
    _require(ours and world.fit(player), "it is not your ship's turn, or you cannot act")
    _require(named is None or fold(named) == fold(world.ships[player.ship or 0].name))
    return fight_in_turn(world, None)


def _admit_action(world: World, player: Creature, request: Act) -> tuple[Request, str]:
    fight, kind = _require_turn(world, player, request.ship), ACTIONS[request.action]
    company, name = fight.company(fight.acting.ship), _require_own_id(player, request.by)
    may_act = (
        player.id == company.holders.get(kind.station) or company.seconds.get(player.id) == kind.station
        if kind.station
        else kind is OwnAttack
    )
    _require(may_act, "that is another station's action")
    seen = [Label(fight.name(key), key) for key in fight.fighters if world.knows(key)]
    targets = tuple(write_id(find(text, seen, "ship in this battle called").id) for text in request.targets)
    request = replace(request, by=name, targets=targets, ship=None)
    table.check(fight, action := request.chosen(fight))
    shown = (
        replace(action, targets=(target_of(fight, ()).ship,))
        if isinstance(action, Fire) and not targets
        else action
    )
    if isinstance(shown, Fire) and shown.weapon is None:
        shown = replace(shown, weapon=shown.shots(fight)[0][0].index)
    words = f"{action.title()} {shown.label(fight)}".strip()
    if request.damage:
        words += f", for {request.damage}"
    return request, f"{words}: {request.message}" if request.message else words


def _could_deal_too_much(state: State, request: Act) -> bool:
    most = parse_dice(parse_damage(str(request.damage or 0))[0]).bounds[1]
    return most > state.rulebook.rules.crew.orders.most_damage


def _admit_move(world: World, player: Creature, request: Move) -> tuple[Request, str]:
    fight = _require_turn(world, player, request.ship)
    _require(
        fight.company(fight.acting.ship).holders.get("pilot") == player.id, "only the pilot moves the ship"
    )
    steps, earlier = request.steps(fight), proposals.open_order(world.state, player.id, Move.words)
    # The ship has not moved while its steps are only proposed, so another step follows on from them.
    if earlier and world.state.orders == "propose" and not (request.goal or request.face):
        steps = convert(earlier.command, Move).steps(fight) + steps
    move = Move(tuple(moves.say_path(steps).split()))
    move.check(world)
    return move, _STEPS.get(steps) or f"Move {request.goal or moves.say_path(steps)}"


def _admit_done(world: World, player: Creature, request: Done) -> tuple[Request, str]:
    _require_turn(world, player)
    return Done(_require_own_id(player, request.name)), ""


def _admit_duty(world: World, player: Creature, request: SetDuty | ClearDuty) -> tuple[Request, str]:
    request = replace(request, name=_require_own_id(player, request.name))
    request.check(world)
    if isinstance(request, ClearDuty):
        return request, "Give up their duty"
    if request.work:
        return request, f"Work on {request.work}, for {request.days} days"
    return request, f"Take the duty {request.duty}"


def _admit_note(world: World, player: Creature, request: Note) -> tuple[Request, str]:
    return Note(clean_text(request.text, limits.ORDER_TEXT), public=True), f"Write in the log: {request.text}"


def _admit_rescue(world: World, player: Creature, request: Request) -> tuple[Request, str]:
    for rescue in rescues(world, player):
        if rescue.command != request.words:
            continue
        offered = build(type(request), by_ids(rescue.arguments))
        if request in (offered, build(type(request), rescue.arguments)):
            return offered, f"For {rescue.who}: {rescue.text}"
    raise Forbidden("you cannot make that rescue now")


def _admit_idea(world: World, player: Creature, request: Propose) -> tuple[Request, str]:
    _require_own_id(player, request.by)
    _require(request.text, "say what you want to do")
    return request, clean_text(request.text, limits.ORDER_TEXT)


def _require_ship_id(world: World, player: Creature) -> str:
    # A captive orders for the party's ship. A refusal about the captor's would tell what is in its purse.
    aboard = world.ship_of(player)
    ship = aboard if world.of_party(aboard) else world.party_ship
    _require(ship, "you have no ship")
    return write_id(ship.id) if ship else ""


def _admit_sail(world: World, player: Creature, request: Sail) -> tuple[Request, str]:
    order = Sail(ship=_require_ship_id(world, player), set_course=True, keep_stops=True)
    if request.to is None:
        _require(world.convoy(finding.ship(world, order.ship))[0].course, "say where to")
        order.check(world)
        return order, "Sail on"
    places = (Label(place, place.id) for place in destinations(world))
    goal = find(request.to, places, "place on your chart called")
    return replace(order, to=write_id(goal.id)), f"Set a course for {goal.name}"


def _require_market(world: World, player: Creature) -> tuple[Ship, Market]:
    ship = finding.ship(world, _require_ship_id(world, player))
    if (market := known_market(world, ship)) is None:
        raise Refusal("your ship lies at no market where it can deal")
    return ship, market


def _admit_purchase(world: World, player: Creature, request: Buy) -> tuple[Request, str]:
    ship, _ = _require_market(world, player)
    order = Buy(request.good, clean_text(str(request.amount), limits.NAME), write_id(ship.id))
    return order, order.terms(world)


def _admit_job(world: World, player: Creature, request: TakeJob) -> tuple[Request, str]:
    """Admit a job. Room for passengers is not checked, since a refusal could reveal a stowaway."""
    ship, code = finding.ship(world, _require_ship_id(world, player)), fold(request.id)
    on_offer = jobs_offered(world, players=True)
    if all(job.id != code for job in on_offer):
        on_offer = market_status(world, _require_market(world, player)[1]).jobs
    if (job := next((job for job in on_offer if job.id == code), None)) is None:
        raise Refusal("that job is not posted here now")
    hold.require_room(world, ship, parse_tons(job.tons))
    text = f"Take the job {job.id}: {job.text} to {job.to}, for {say_money(job.pay)}"
    return TakeJob(job.id, write_id(ship.id)), text


def _admit_goal(world: World, player: Creature, request: SetGoal) -> tuple[Request, str]:
    order = replace(request, ship=_require_ship_id(world, player))
    order.check(world)
    goal = order.goal(world, finding.ship(world, order.ship))
    return order, f"Save {say_money(goal.amount)} for {goal.text}"


def _admit_fishing(world: World, player: Creature, request: Fish) -> tuple[Request, str]:
    order = Fish(tuple({_require_own_id(player, name) for name in request.names or [None]}), request.hours)
    ship = fishing.ship_for_catch(world, player)
    _require(ship is None or world.of_party(ship), "you cannot fish for a ship that is not the party's")
    order.check(world)
    return order, f"Fish for {plural(request.hours, 'hour')}"


def _admit_hurt_or_heal(world: World, player: Creature, request: Hurt | Heal) -> tuple[Request, str]:
    request, amount = replace(request, name=_require_own_id(player, request.name)), request.amount
    if isinstance(request, Hurt):
        return request, " ".join(filter(None, ("Take", str(amount), request.type, "damage")))
    points = "temporary hit points" if request.temporary else "hit points"
    return request, f"Gain {'all their' if amount is None else amount} {points}"


def _admit_sheet(world: World, player: Creature, request: SetCrew) -> tuple[Request, str]:
    _require(all(_require_own_id(player, name) for name in request.names))
    request = replace(request, names=(write_id(player.id),))
    return request, sheet.say_change(world, player, request)


def _admit_level(world: World, player: Creature, request: GainLevel) -> tuple[Request, str]:
    request = replace(request, name=_require_own_id(player, request.name))
    return request, sheet.say_level(world, player, request)


def _admit_ability(world: World, player: Creature, request: abilities.AbilityRequest) -> tuple[Request, str]:
    return abilities.admit(world, player, replace(request, who=_require_own_id(player, request.who)))


def _shown_scene(state: State, player: int) -> object:
    return state.scene and state.scene.shown and state.scene.text


def _admit_backing(world: World, player: Creature, request: Back) -> tuple[Request, str]:
    _require(_shown_scene(world.state, player.id), "no scene is being shown")
    request = replace(request, by=_require_own_id(player, request.by))
    request.check(world)
    return request, ""


PERMITS = {
    "answer": Permit("always", "roll name id take_back", _admit_answer, _waiting_rolls, repeats=True),
    "battle act": Permit(
        "order",
        "action targets weapon split shot by damage type stations facts temp_hp hexes face message ship",
        _admit_action,
        in_this_turn,
        repeats=True,
        needs_approval=_could_deal_too_much,
    ),
    "battle move": Permit(
        "order", "path to face ship", _admit_move, in_this_turn, repeats=True, second_proposal="replaces"
    ),
    "battle done": Permit("signal", "name", _admit_done, in_this_turn),
    "melee next": Permit("signal", "", melee.admit_next, in_this_turn),
    "melee aid": Permit("order", "patient", melee.admit_aid, in_this_turn),
    "scene back": Permit("signal", "choice by ability", _admit_backing, _shown_scene),
    "ability use": Permit(
        "order",
        "who name targets deck weapon",
        _admit_ability,
        in_this_turn,
        repeats=True,
        needs_approval=abilities.use_needs_approval,
    ),
    "ability add": Permit(
        "proposal",
        "who name reach targets attack save dc half damage type heal temp_hp condition lasts advantage mend "
        "at_will concentration",
        _admit_ability,
    ),
    "ability remove": Permit("proposal", "who name", _admit_ability),
    "duty set": Permit("order", "name duty work days", _admit_duty),
    "duty clear": Permit("order", "name", _admit_duty),
    "note": Permit("order", "text public", _admit_note),
    "rescue": Permit("order", "names line fly", _admit_rescue, repeats=True),
    "crew stabilise": Permit("order", "names by", _admit_rescue, repeats=True),
    "patch": Permit("order", "name", _admit_rescue, repeats=True),
    "orders propose": Permit("proposal", "text by", _admit_idea),
    "sail": Permit("proposal", "to set_course", _admit_sail),
    "market buy": Permit("proposal", "good amount", _admit_purchase),
    "job take": Permit("proposal", "id", _admit_job),
    "purse goal": Permit("proposal", "text amount", _admit_goal, second_proposal="replaces"),
    "fish": Permit("proposal", "names hours", _admit_fishing),
    "crew hurt": Permit("proposal", "name amount type", _admit_hurt_or_heal, second_proposal="added"),
    "crew heal": Permit("proposal", "name amount temporary", _admit_hurt_or_heal, second_proposal="added"),
    "crew set": Permit("proposal", sheet.FIELDS, _admit_sheet),
    "crew level": Permit("proposal", "name in_class hp", _admit_level),
}


def permit_for(entry: type[Request], given: Iterable[str], world: World, player: int) -> Permit:
    """The player's permit for this command, or a refusal. `given` names the fields that they filled in."""
    permit, character = PERMITS.get(entry.words), world.creatures.get(player)
    if permit is None or character is None or not set(given) <= set(permit.fields.split()):
        raise Forbidden(NOT_YOURS)
    if permit.mode != "always":
        _require(world.state.orders != "off", "the game master has not switched orders on")
        _require(character.pc and world.of_party(character))
    return permit
