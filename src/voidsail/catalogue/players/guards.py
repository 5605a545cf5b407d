"""The guard of each permit, which admits a player's request as it will be run, or refuses it.

A refusal tells a player no secret: each name is looked up only among those that the player knows. The
admitted request holds ids, since things may be renamed while it waits as a proposal. With it comes the
order in words, for the game master to judge; one that needs no approval may have none.
"""

from msgspec import convert
from msgspec.structs import replace

from voidsail import limits
from voidsail.battle.actions import table
from voidsail.battle.actions.deck import OwnAttack
from voidsail.battle.actions.gunner import Fire
from voidsail.battle.actions.table import ACTIONS
from voidsail.battle.fight import Fight
from voidsail.catalogue.compound.answer import AnswerRoll
from voidsail.catalogue.players import abilities, sheet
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
from voidsail.play.places import patrons
from voidsail.play.story import proposals
from voidsail.play.voyage import fishing
from voidsail.rules.combat import moves
from voidsail.text.ids import by_ids, write_id
from voidsail.text.money import parse_tons, say_money
from voidsail.text.names import Label, clean_text, find, fold
from voidsail.text.numbers import plural
from voidsail.views.ledger.holdings import job_status, known_market
from voidsail.views.players.phone_ids import destinations
from voidsail.views.players.rescues import rescues
from voidsail.views.players.station import can_act_in_turn
from voidsail.views.story.told import jobs_offered
from voidsail.world.world import World

NOT_YOURS = "that is not yours to do"
_STEPS = {"F": "Go ahead", "L": "Turn left", "R": "Turn right"}


def require(holds: object, why: str = NOT_YOURS) -> None:
    if not holds:
        raise Forbidden(why)


def _require_own_id(player: Creature, name: str | None) -> str:
    """Refuse any name but that of the player's own character, and return that character's id."""
    require(name is None or name == write_id(player.id) or fold(name) == fold(player.name))
    return write_id(player.id)


def waiting_rolls(state: State, player: int) -> object:
    return [roll.id for roll in state.pending.waiting if roll.who == player] if state.pending else []


def admit_answer(world: World, player: Creature, request: AnswerRoll) -> tuple[Request, str]:
    pending = world.state.pending
    if request.take_back:
        given = [roll for roll in pending.answered if roll.who == player.id] if pending else []
        require(given and not given[-1].rolled, "you have no answer that can be taken back")
        return AnswerRoll(take_back=_require_own_id(player, request.take_back)), ""
    waiting = [roll for roll in pending.waiting if roll.who == player.id] if pending else []
    require(waiting, "no roll of yours is waiting")
    roll = clean_text(str(request.roll), 200)
    refuse_impossible(replace(waiting[0], answer=roll), world.rules.crew.rolls.slack)
    return AnswerRoll(roll, _require_own_id(player, request.name), id=request.id), ""


def _require_turn(world: World, player: Creature, named: str | None = None) -> Fight:
    require(can_act_in_turn(world, player), "it is not your ship's turn, or you cannot act")
    require(named is None or fold(named) == fold(world.ships[player.ship or 0].name))
    return fight_in_turn(world, None)


def admit_action(world: World, player: Creature, request: Act) -> tuple[Request, str]:
    fight, kind = _require_turn(world, player, request.ship), ACTIONS[request.action]
    company, name = fight.company(fight.acting.ship), _require_own_id(player, request.by)
    may_act = (
        player.id == company.holders.get(kind.station) or company.deputies.get(player.id) == kind.station
        if kind.station
        else kind is OwnAttack
    )
    require(may_act, "that is another station's action")
    seen = [Label(fight.name(key), key) for key in fight.fighters if world.knows(key)]
    targets = tuple(write_id(find(text, seen, "ship in this battle called").id) for text in request.targets)
    request = replace(request, by=name, targets=targets, ship=None)
    table.check(fight, action := request.chosen(fight))
    # The words name the target and the gun that a shot will pick, if the player left them out.
    shown = (
        replace(action, targets=(action.target(fight).ship,))
        if isinstance(action, Fire) and not targets
        else action
    )
    if isinstance(shown, Fire) and shown.weapon is None:
        gun, _ = shown.shots(fight)[0]
        shown = replace(shown, weapon=gun.index)
    words = f"{action.title()} {shown.label(fight)}".strip()
    if request.damage:
        words += f", for {request.damage}"
    return request, f"{words}: {request.message}" if request.message else words


def could_deal_too_much(state: State, request: Act) -> bool:
    dice, _ = parse_damage(str(request.damage or 0))
    _, most = parse_dice(dice).bounds
    return most > state.rulebook.rules.crew.orders.most_damage


def admit_move(world: World, player: Creature, request: Move) -> tuple[Request, str]:
    fight = _require_turn(world, player, request.ship)
    require(
        fight.company(fight.acting.ship).holders.get("pilot") == player.id, "only the pilot moves the ship"
    )
    steps, earlier = request.steps(fight), proposals.open_order(world.state, player.id, Move.words)
    # The ship has not moved while its steps are only proposed, so another step follows on from them.
    if earlier and world.state.orders == "propose" and not (request.goal or request.face):
        steps = convert(earlier.command, Move).steps(fight) + steps
    move = Move(tuple(moves.say_path(steps).split()))
    move.check(world)
    return move, _STEPS.get(steps) or f"Move {request.goal or moves.say_path(steps)}"


def admit_done(world: World, player: Creature, request: Done) -> tuple[Request, str]:
    _require_turn(world, player)
    return Done(_require_own_id(player, request.name)), ""


def admit_duty(world: World, player: Creature, request: SetDuty | ClearDuty) -> tuple[Request, str]:
    request = replace(request, name=_require_own_id(player, request.name))
    request.check(world)
    if isinstance(request, ClearDuty):
        return request, "Give up their duty"
    if request.work:
        return request, f"Work on {request.work}, for {request.days} days"
    return request, f"Take the duty {request.duty}"


def admit_note(world: World, player: Creature, request: Note) -> tuple[Request, str]:
    return Note(clean_text(request.text, limits.ORDER_TEXT), public=True), f"Write in the log: {request.text}"


def admit_rescue(world: World, player: Creature, request: Request) -> tuple[Request, str]:
    for rescue in rescues(world, player):
        if rescue.command != request.words:
            continue
        offered = build(type(request), by_ids(rescue.arguments))
        if request in (offered, build(type(request), rescue.arguments)):
            return offered, f"For {rescue.who}: {rescue.text}"
    raise Forbidden("you cannot make that rescue now")


def admit_idea(world: World, player: Creature, request: Propose) -> tuple[Request, str]:
    _require_own_id(player, request.by)
    require(request.text, "say what you want to do")
    return request, clean_text(request.text, limits.ORDER_TEXT)


def _require_ship(world: World, player: Creature) -> Ship:
    # A captive orders for the party's ship. A refusal about the captor's would tell what is in its purse.
    aboard = world.ship_of(player)
    ship = aboard if world.of_party(aboard) else world.party_ship
    if ship is None:
        raise Forbidden("you have no ship")
    return ship


def admit_sail(world: World, player: Creature, request: Sail) -> tuple[Request, str]:
    ship = _require_ship(world, player)
    order = Sail(ship=write_id(ship.id), set_course=True, keep_stops=True)
    if request.to is None:
        require(world.convoy(ship)[0].course, "say where to")  # the first of a convoy is its leader
        order.check(world)
        return order, "Sail on"
    places = (Label(place, place.id) for place in destinations(world))
    goal = find(request.to, places, "place on your chart called")
    return replace(order, to=write_id(goal.id)), f"Set a course for {goal.name}"


def _require_market(world: World, ship: Ship) -> Market:
    if (market := known_market(world, ship)) is None:
        raise Refusal("your ship lies at no market where it can deal")
    return market


def admit_purchase(world: World, player: Creature, request: Buy) -> tuple[Request, str]:
    _require_market(world, ship := _require_ship(world, player))
    order = Buy(request.good, clean_text(str(request.amount), limits.NAME), write_id(ship.id))
    return order, order.terms(world)


def admit_job(world: World, player: Creature, request: TakeJob) -> tuple[Request, str]:
    """Admit a job. Room for passengers is not checked, since a refusal could reveal a stowaway."""
    ship, code = _require_ship(world, player), fold(request.id)
    on_offer = jobs_offered(world, players=True)
    if all(job.id != code for job in on_offer):
        posted = patrons.all_posted(world, _require_market(world, ship))
        on_offer = [job_status(world, job) for job in posted if job.id == code]
    if (job := next((job for job in on_offer if job.id == code), None)) is None:
        raise Refusal("that job is not posted here now")
    hold.require_room(world, ship, parse_tons(job.tons))
    text = f"Take the job {job.id}: {job.text} to {job.to}, for {say_money(job.pay)}"
    return TakeJob(job.id, write_id(ship.id)), text


def admit_goal(world: World, player: Creature, request: SetGoal) -> tuple[Request, str]:
    ship = _require_ship(world, player)
    order = replace(request, ship=write_id(ship.id))
    order.check(world)
    goal = order.goal(world, ship)
    return order, f"Save {say_money(goal.amount)} for {goal.text}"


def admit_fishing(world: World, player: Creature, request: Fish) -> tuple[Request, str]:
    order = Fish(tuple({_require_own_id(player, name) for name in request.names or [None]}), request.hours)
    ship = fishing.ship_for_catch(world, player)
    require(ship is None or world.of_party(ship), "you cannot fish for a ship that is not the party's")
    order.check(world)
    return order, f"Fish for {plural(request.hours, 'hour')}"


def admit_hurt_or_heal(world: World, player: Creature, request: Hurt | Heal) -> tuple[Request, str]:
    request, amount = replace(request, name=_require_own_id(player, request.name)), request.amount
    if isinstance(request, Hurt):
        return request, " ".join(filter(None, ("Take", str(amount), request.type, "damage")))
    points = "temporary hit points" if request.temporary else "hit points"
    return request, f"Gain {'all their' if amount is None else amount} {points}"


def admit_sheet(world: World, player: Creature, request: SetCrew) -> tuple[Request, str]:
    require(all(_require_own_id(player, name) for name in request.names))
    request = replace(request, names=(write_id(player.id),))
    return request, sheet.say_change(world, player, request)


def admit_level(world: World, player: Creature, request: GainLevel) -> tuple[Request, str]:
    request = replace(request, name=_require_own_id(player, request.name))
    return request, sheet.say_level(world, player, request)


def admit_ability(world: World, player: Creature, request: abilities.AbilityRequest) -> tuple[Request, str]:
    return abilities.admit(world, player, replace(request, who=_require_own_id(player, request.who)))


def shown_scene(state: State, player: int) -> object:
    return state.scene and state.scene.shown and state.scene.text


def admit_backing(world: World, player: Creature, request: Back) -> tuple[Request, str]:
    require(shown_scene(world.state, player.id), "no scene is being shown")
    request = replace(request, by=_require_own_id(player, request.by))
    request.check(world)
    return request, ""
