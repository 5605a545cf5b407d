"""What a phone offers. The offers come from the player's view alone, so hold no secret and no real id."""

from collections.abc import Iterator

from msgspec.structs import replace

from voidsail import limits
from voidsail.text.ids import by_ids, write_id
from voidsail.text.money import in_gold
from voidsail.views.offers import abilities, wonders
from voidsail.views.offers.battle import actions, steering
from voidsail.views.offers.character import edit, level_ups
from voidsail.views.offers.port import amounts
from voidsail.views.offers.screen import answers
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.players.phone_ids import OWN
from voidsail.views.players.shapes import Character, PlayersView
from voidsail.views.players.station import Station

_MOST_PLACES = 500


def _duties(station: Station, character: Character) -> Iterator[Offer]:
    for duty in station.duties:
        if duty.name != character.duty:
            yield Offer("duties", duty.name, "duty set", {"duty": duty.name}, checked=True, detail=duty)
    project = character.project
    work = Blank("work", "A project", "A project", value=project.work if project else "")
    days = Blank("days", "Days that it takes", "Days", least=1, most=limits.DAYS, required=not project)
    yield Offer("project", "Work on it", "duty set", {"duty": "project"}, [work, days], checked=True)
    yield Offer("project", "Take no duty", "duty clear")


def _in_port(view: PlayersView) -> Iterator[Offer]:
    if view.market is None or view.ledger is None:
        return
    room = max((ship.hold.capacity - ship.hold.used for ship in view.ships), default=0)
    for name, amount in amounts(view.market, room, view.ledger.balance, crystal=False):
        yield Offer("propose", f"Propose to buy {name}", "market buy", {"good": name}, [amount])


def _jobs(view: PlayersView) -> Iterator[Offer]:
    posted = view.market.jobs if view.market else []
    for job in (*posted, *view.job_offers) if view.ledger else ():
        text = f"Propose the job to {job.to}, for " + in_gold(job.pay)
        yield Offer("propose", text, "job take", {"id": job.id})


def _proposals(view: PlayersView, station: Station) -> Iterator[Offer]:
    idea = Blank("text", "What you want to do", "I want to…")
    yield Offer("idea", "Propose it", "orders propose", {}, [idea], checked=True)
    line = Blank("text", "A line for the log", "A line for the log")
    yield Offer("propose", "Write it", "note", {}, [line], checked=True)
    if not (view.battle or view.melee):
        if any(ship.held for ship in view.ships):
            yield Offer("propose", "Propose to sail on", "sail")
        places = {by_ids(place): place for place in station.destinations[:_MOST_PLACES]}
        goal = Blank("to", "A destination", "Where to?", places)
        yield Offer("propose", "Propose a course", "sail", {}, [goal], checked=bool(view.ships))
        yield from _in_port(view)
        yield from _jobs(view)
        yield from (*wonders.savings(view.wonders), wonders.PROPOSED_GOAL) if view.ledger else ()
        yield Offer("propose", "Propose an hour’s fishing", "fish")
    damage = Blank("amount", "Damage that you took", "Damage", least=1, dice=True)
    yield Offer("propose", "I am hurt", "crew hurt", {}, [damage], checked=True)
    healing = replace(damage, label="Hit points that you regain", hint="Hit points")
    yield Offer("propose", "I am healed", "crew heal", {}, [healing], checked=True)


def _with_abilities(view: PlayersView, station: Station, character: Character) -> Iterator[Offer]:
    yield from abilities.uses(None, station.abilities)
    yield from abilities.edits(None, station.abilities)
    if view.scene and station.abilities and character.state == "conscious":
        names = {usable.ability.name: usable.ability.name for usable in station.abilities}
        choices = {str(number): choice.label for number, choice in enumerate(view.scene.choices, 1)}
        ability = Blank("ability", "An ability", "Ability", names)
        purpose = Blank("choice", "A choice", "For…", choices)
        yield Offer("offer ability", "Offer it", "scene back", {}, [ability, purpose])


def phone_offers(view: PlayersView) -> Iterator[Offer]:
    if (station := view.station) is None or (character := view.character) is None:
        return
    if view.roll:
        yield from answers(view.roll)
    if view.answered:
        yield Offer("answered", "Take it back", "answer", {"take_back": write_id(OWN)})
    if character.state == "dead":
        return
    for rescue in station.rescues:
        text = rescue.text if rescue.who == character.name else f"{rescue.text}, to {rescue.who}"
        yield Offer("rescues", text, rescue.command, rescue.arguments, style="primary")
    if (turn := station.turn) and view.battle:
        yield from (offer for offer in steering(view.battle) if not offer.refused) if turn.pilots else ()
        yield from actions(turn.actions, master=False)
        if not turn.done:
            aims = any(aim.likely for usable in station.abilities for aim in usable.aims)
            idle = not (turn.actions or turn.speed_left or aims)
            yield Offer("done", "I am done", "battle done", style="primary" if idle else "")
    if station.melee_turn:
        for patient in station.melee_turn.patients:
            yield Offer("first aid", f"First aid for {patient}", "melee aid", {"patient": patient})
        yield Offer("end turn", "End my turn", "melee next", style="primary")
    for number, choice in enumerate(view.scene.choices if view.scene else (), 1):
        yield Offer(("back", number), choice.label, "scene back", {"choice": number})
    yield from _with_abilities(view, station, character)
    if station.sheet:
        yield edit(None, station.sheet)
        yield from level_ups(None, character.name, character.classes)
    yield from () if view.battle or view.melee else _duties(station, character)
    yield from _proposals(view, station)
