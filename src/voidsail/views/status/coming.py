"""What will happen if nothing else does."""

from collections.abc import Iterator

from voidsail.model.ship import Ship
from voidsail.play.crew import duties
from voidsail.play.ledger import jobs, stores
from voidsail.play.ledger.wages import wages_due
from voidsail.play.ship import helms
from voidsail.play.story import plans
from voidsail.play.story.deck import ashore
from voidsail.play.voyage import forecast
from voidsail.rules.ship import watches
from voidsail.text.dates import next_holidays
from voidsail.text.durations import MONTH, say_duration
from voidsail.text.message import message
from voidsail.text.money import in_gold, say_scheduled_sum
from voidsail.views.status.shapes import Coming
from voidsail.views.status.ships import course_known
from voidsail.world import places
from voidsail.world.world import World

# The forecasts that do not depend on the course. Any other would give away a secret course's length.
_UNTIMED = ("cold", "helm", "pick-up", "payday", "job", "yard", "project")
# The forecasts that depend on the head count, which includes stowaways.
_COUNTED = ("air", "rations")


def _holidays(world: World) -> Iterator[Coming]:
    """Each holiday within a month or, if there is none, just the next one."""
    ahead = next_holidays(world.calendar, world.now) if world.calendar.holidays else []
    near = [(at, holiday) for at, holiday in ahead if at <= world.now + MONTH]
    for at, holiday in near or ahead[:1]:
        today = f"{holiday.name}, today" if at <= world.now else ""
        yield Coming(seconds=max(0, at - world.now), kind="holiday", what=holiday.name, text=today)


def _waiting_scenes(world: World) -> Iterator[Coming]:
    """The scheduled scenes that have fallen due, in the order in which they will open; then any downtime."""

    def waiting(what: str, hint: str = "") -> Coming:
        return Coming(seconds=0, kind="scene", rule="travel.scene", what=what, text=what + hint, secret=True)

    for name in world.state.waiting_scenes:
        from voidsail.rulesets.scenes import library

        scene = library.lookup(world.state.rulebook, name)
        yield waiting(f"A scene waits to open: {scene.title if scene else name}")
    if (ship := world.party_ship) and ashore.downtime_is_due(world, ship):
        yield waiting("A downtime scene waits", ": `scene draw --theme downtime` opens it")


def _events(world: World) -> Iterator[Coming]:
    for event in world.state.scheduled.values():
        aside = f", and every {say_duration(event.every)}" if event.every else ""
        if event.amount and event.ship:
            aside += message(" ({})", say_scheduled_sum(event.amount, event.total))
        kind, wait = "secret" if event.secret else "scheduled", event.due_at - world.now
        yield Coming(seconds=wait, kind=kind, what=event.text, aside=aside, secret=event.secret)


def _plan_steps(world: World) -> Iterator[Coming]:
    """The next step of each plan that is running."""
    for plan in world.state.plans.values():
        if (at := plan.due_at) is not None:
            step = plans.say_step(world, plan, plan.steps_left[0]).rstrip(".")
            yield Coming(seconds=at - world.now, kind="plan", rule=plans.RULE, what=step, secret=True)


def scheduled(world: World) -> list[Coming]:
    return [*_waiting_scenes(world), *_holidays(world), *_events(world), *_plan_steps(world)]


def coming(world: World, ship: Ship, *, players: bool = False) -> list[Coming]:
    """What will happen to the ship if nothing else does. Even for `players`, secret items are only marked."""
    course = ship.course if ship.course and ship.course.watch is not None else None
    arrival, found = course.arrives_at if course else None, []
    ahead = forecast.periods(world, ship, course, players=players)
    air_is_secret = not players and ahead != forecast.periods(world, ship, course, players=True)
    _, arrival_is_known = course_known(world, ship)

    def add(at: int | None, kind: str, rule: str, text: str, *, supply: bool = False) -> None:
        """Add a forecast, if it lies ahead. A `supply` that runs out before the arrival is urgent."""
        if at is not None and at > world.now:
            early = supply and arrival is not None and at <= arrival
            aside = f", {say_duration((arrival or 0) - at)} before arrival" if early else ""
            secret = not world.of_party(ship) or (kind not in _UNTIMED and not arrival_is_known)
            secret = secret or (kind in _COUNTED and bool(world.muster(ship).stowaways))
            secret = secret or (kind == "air" and air_is_secret)
            found.append(
                Coming(
                    seconds=at - world.now,
                    kind=kind,
                    rule=rule,
                    subject=ship.name,
                    what=text,
                    aside=aside,
                    urgent=early,
                    secret=secret,
                )
            )

    if course:
        add(arrival, "arrival", "travel.route", f"arrives at {places.goal_name(world, course.goal)}")
    for quality, at in forecast.air_worsens_at(world, ship, ahead):
        add(at, "air", "air.supply", f"air turns {quality}", supply=True)
    if (stalled := ship.air.stalled_at) is not None:
        air = world.rules.air
        add(stalled + air.cold.after, "cold", "air.cold", "extreme cold comes")
        add(stalled + air.stale.after if air.stale else None, "air", "air.stale", "air turns stale")
    for cabin in ship.air.cabins:
        add(cabin.airless_at, "air", "air.taken", f"air in {cabin.name} ends")
    sailing = course is not None
    portions = stores.portions_available(world, ship, sailing=sailing) or 0
    empty = portions < stores.portions_per_creature(world, ship)
    text = "no food: the crew misses a meal" if empty else "rations end"
    eaten = forecast.rations_end(world, ship, ahead, sailing=sailing)
    add(eaten, "rations", "vitals.food", text, supply=True)
    if ship.helm.running:
        spent = forecast.crystal_end(world, ship, course)
        add(spent, "crystal", "helm.crystal", "crystal is spent", supply=True)
    if ship.purse and (due := wages_due(world, ship)):
        add(ship.purse.payday_at, "payday", "ledger.wages", message("payday ({})", in_gold(due)))
    for job in ship.jobs:
        add(job.due_at, "job", "market.jobs", f"job {job.id} falls due: {jobs.say_load(job)}")
    add(ship.works[-1].ends_at if ship.works else None, "yard", "yard.repair", "leaves the yard")
    on_duty = [world.creatures[key] for key in world.muster(ship).on_duty]
    for creature in on_duty:
        if project := creature.project:
            add(project.ends_at, "project", "duty.project", f"{creature.name} finishes {project.work}")
    if course and any(creature.duty and creature.duty.name != "project" for creature in on_duty):
        checks = duties.next_check(world, ship)
        add(checks if checks < (arrival or 0) else None, "duty", "duty.checks", "duty checks")
    add(ship.helm.back_at, "helm", "helm.stop", "helm starts again")
    add(ship.waits_at, "pick-up", "overboard.turn_back", "makes its pick-up")
    if course and world.rules.helm.watch and helms.needs_pilot(world, ship):
        pilot = helms.pilot_of(world, ship)
        change = watches.next_change(
            helms.watch_bill(world, ship), ship.helm.pilot, pilot is not None, world.rules.helm, world.now
        )
        if pilot is None:
            text = "a pilot is fit again"
        elif watches.overtime(pilot.helm_time, world.rules.helm, world.now) >= 0:
            text = f"{pilot.name} pushes on"
        else:
            text = f"{pilot.name} ends the watch"
        add(change if change and change < (arrival or 0) else None, "watch", "helm.watch", text)
    return found
