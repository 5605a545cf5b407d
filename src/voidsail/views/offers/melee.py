"""What the game master is offered before and in a melee."""

from collections.abc import Iterator
from functools import partial

from voidsail.battle.melee import entering, turns
from voidsail.battle.melee.fray import Fray, can_act, is_present, is_standing, too_far_off
from voidsail.model.attacks import write_attacks
from voidsail.model.creature import Creature
from voidsail.model.traits import CONDITIONS
from voidsail.rules.combat.crews import QUALITIES
from voidsail.rules.creature.abilities import abilities_of
from voidsail.text.ids import write_id, write_ids
from voidsail.text.names import capital, group_name, key_as_words, with_count
from voidsail.views.abilities import UsableAbility, usable_abilities
from voidsail.views.battle.document import fight_on_copy
from voidsail.views.melee.document import patients
from voidsail.views.melee.shapes import MeleeView, Member, Place
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.world import places
from voidsail.world.world import World

_DAMAGE = Blank("amount", "Damage", "Damage", least=1, dice=True)
_HEALING = Blank("amount", "Healing", "Healing", least=1, dice=True)
# A larger group is one row, until it is opened.
_UNFOLDED = 6
_HANDS_UNFOLDED = 3
_MOST_LISTED = 40
# A row shows what came of each of its buttons.
_row_offer = partial(Offer, quiet=True, checked=True)


def _ids(members: list[Member]) -> str:
    return write_ids(member.id or 0 for member in members)


def _bystanders(world: World) -> dict[str, list[Creature]]:
    """Those near the party who could be brought into a melee, in numbered groups, by their ids as text."""
    home, melee = world.party_ship, world.state.melee
    near = {
        ship.id for ship in world.onstage() if home and (ship is home or places.beside(world, home, ship))
    }
    groups: dict[tuple[str, int | None, int | None], list[Creature]] = {}
    for creature in world.creatures.values():
        able = is_present(creature) and not (creature.vitals.dead or creature.hidden)
        if able and creature.ship in (None, *near) and not (melee and creature.id in melee.sides):
            groups.setdefault((group_name(creature.name), creature.ship, creature.body), []).append(creature)
    return {
        write_ids(creature.id for creature in group): group for group in list(groups.values())[:_MOST_LISTED]
    }


def _title(group: list[Creature]) -> str:
    return with_count(group_name(group[0].name), len(group)) if group[1:] else group[0].name


def _boarders(slot: str, text: str, command: str, world: World) -> Iterator[Offer]:
    count = Blank("count", "How many", "How many", least=1, most=1_000, value="6")
    grades: dict[str, str] = {grade: grade.capitalize() for grade in QUALITIES}
    quality = Blank("quality", "How good", choices=grades, value=world.rules.melee.sides.boarders)
    name = Blank("boarders", "What they are called", "Pirate", value="Pirate")
    yield Offer(slot, text, command, {}, [name, count, quality], about="boarders", checked=True)
    kinds = {kind: key_as_words(kind).capitalize() for kind in world.rules.monsters}
    kind = Blank("boarders", "Kind of monster", choices=kinds)
    count = Blank("count", "How many", least=1, most=1_000, value="1")
    yield Offer(slot, text, command, {}, [kind, count], about="monsters", checked=True)


def ways_to_start(world: World) -> Iterator[Offer]:
    if world.party_ship is None or world.state.melee:
        return
    if world.state.contacts:  # ships that touch
        yield Offer("board", "Board, and fight hand to hand", "melee start", style="primary")
    if any(map(is_standing, entering.party_on_the_spot(world, [], world.party_ship))):
        yield from _boarders("boarders", "They attack", "melee start", world)
    people = [(ids, _title(group), group[0]) for ids, group in _bystanders(world).items()]
    yield Offer("sides", "Roll initiative", "melee start", checked=True, detail=people)


def _passing_the_turn(fray: Fray) -> Iterator[Offer]:
    slot = fray.acting
    has_yet_to_attack = slot is not None and not (slot.pc or fray.melee.attacked)
    if turns.about_to_save(fray):
        yield Offer("passing", "Roll the death save", "melee next", style="primary", checked=True)
    else:
        style = "" if has_yet_to_attack else "primary"
        yield Offer("passing", "Next turn", "melee next", style=style, quiet=True, checked=True)
    heroes = any(own.pc for own in fray.fighters.values())
    text = "Play up to the next character" if heroes else "Fight it out"
    yield Offer("passing", text, "melee next", {"to_player": True}, checked=True)


def _attacks(fray: Fray, view: MeleeView, able: list[Creature]) -> Iterator[Offer]:
    """Attacks for those `able` to act this turn. A player character with abilities uses those instead."""
    slot, world = fray.acting, fray.world
    if abilities_of(able[0], world.rules) if slot and slot.pc else fray.melee.attacked:
        return
    blows = write_attacks(dict.fromkeys(turns.routine(world, able[0])))
    text = f"All {len(able)} attack" if able[1:] else "Attack"
    yield Offer("attack", text, "melee attack", style="primary", checked=True, detail=blows)
    for place in view.order[:_MOST_LISTED]:
        targets = [member for member in place.members if member.health != "down" and not member.away]
        if targets and place.side != fray.melee.sides[able[0].id]:
            name = with_count(place.name, len(targets))
            yield Offer("targets", name, "melee attack", {"target": _ids(targets)}, checked=True)


def _first_aid(world: World, medic: Creature) -> Iterator[Offer]:
    for patient in patients(world, medic):
        named = {"patient": write_id(patient.id)}
        yield Offer("first aid", f"First aid for {patient.name}", "melee aid", named, checked=True)


def ability_users(world: World) -> list[tuple[Creature, list[UsableAbility]]]:
    """Whoever has the turn alone, with the abilities that the button for its attack does not stand for."""
    turn = world.state.melee.whose_turn if world.state.melee else ()
    if len(turn) != 1 or (user := world.creatures.get(turn[0])) is None or not can_act(world, user):
        return []
    usable = usable_abilities(world, fight_on_copy(world), user, player=False)
    attacks = set() if user.pc else {blow.name for blow in turns.routine(world, user)}
    return [(user, [own for own in usable if own.ability.name not in attacks])]


def _for_member(creature: Creature, member: Member) -> Iterator[Offer]:
    own, figures = write_id(creature.id), member.figures
    if figures is None or figures.state == "dead":
        return
    slot, names = ("member", member.id), {"names": own}
    label = f"Hit points of {member.name}"
    points = Blank("current_hp", label, least=0, most=figures.max_hp, value=str(figures.hp))
    yield _row_offer(("points", member.id), "Save", "crew set", names, [points])
    yield _row_offer(slot, "Hurt", "crew hurt", {"name": own}, [_DAMAGE], member.name)
    if not creature.vitals.choked:
        yield _row_offer(slot, "Heal", "crew heal", {"name": own}, [_HEALING], member.name)
    immune = creature.present_traits.condition_immune
    conditions = {name: name.capitalize() for name in CONDITIONS if name not in ("exhaustion", *immune)}
    condition = Blank("condition", f"Give {member.name} a condition", "Condition", conditions)
    yield _row_offer(("condition", member.id), "Add", "crew set", names, [condition])


def _condition_endings(creature: Creature) -> Iterator[Offer]:
    """An offer to end each condition. One that an effect brought is ended by ending that effect."""
    slot, names = ("conditions", creature.id), {"names": write_id(creature.id)}
    for name in creature.conditions:
        yield _row_offer(slot, name, "crew set", names | {"end_condition": name})
    for effect in creature.effects:
        ending = names | {"end": True, "called": effect.name}
        yield _row_offer(slot, ", ".join(effect.conditions) or effect.name, "crew effect", ending)


def is_folded(place: Place, opened: str) -> bool:
    """Whether a group is one row: large and not `opened`. The party's fold sooner, to keep foes in view."""
    return len(place.members) > (_HANDS_UNFOLDED if place.friendly else _UNFOLDED) and place.name != opened


def _row_offers(world: World, view: MeleeView, opened: str) -> Iterator[Offer]:
    for place in view.order:
        if not is_folded(place, opened):
            for member in place.members:
                creature = world.creatures[member.id or 0]
                yield from _for_member(creature, member)
                yield from () if creature.vitals.dead else _condition_endings(creature)
        elif up := {
            _ids([hand]): f"{hand.name} ({hand.figures.hp})"
            for hand in place.members
            if hand.figures and hand.figures.hp
        }:
            blanks = [Blank("name", f"Which {place.name}", choices=up), _DAMAGE]
            yield _row_offer(("group", place.members[0].id), "Hurt", "crew hurt", {}, blanks, place.name)


def _coming_and_going(fray: Fray, view: MeleeView) -> Iterator[Offer]:
    sides = {side: capital(side) for side in fray.sides}
    # One fighter who is on a deck or ashore shows where the melee is.
    placed = [creature for creature in fray.everyone() if creature.where != "space"][:1]
    bystanders = _bystanders(fray.world).items()
    if people := {ids: _title(own) for ids, own in bystanders if not too_far_off(fray.world, placed + own)}:
        side = Blank("side", "On whose side", "Their usual side", sides, required=False)
        joiner = Blank("who", "Who joins", "Who?", people)
        yield Offer("joining", "Joins", "melee join", {}, [joiner, side], checked=True)
    yield from _boarders("joining", "Join", "melee join", fray.world)
    present = {_ids(place.members): with_count(place.name, len(place.members)) for place in view.order}
    present |= {_ids([member]): member.name for place in view.order for member in place.members}
    leaver = Blank("who", "Who leaves", "Who?", present)
    yield Offer("joining", "Leaves", "melee leave", {}, [leaver], checked=True)
    for name, title in sides.items():
        yield Offer("ending", f"{title} gives up", "melee end", {"loser": name}, checked=True)
    yield Offer("ending", "Break it off", "melee end", style="grave", checked=True)


def in_melee(world: World, view: MeleeView, opened: str = "") -> Iterator[Offer]:
    """A melee's offers. Each is valid as made, since trying hundreds on copies of the world is slow."""
    assert world.state.melee
    fray = Fray(world, world.state.melee)
    acting = fray.members(fray.acting) if fray.acting else []
    if able := [creature for creature in acting if can_act(world, creature)]:
        yield from _attacks(fray, view, able)
        yield from _first_aid(world, able[0])
    yield from _passing_the_turn(fray)
    yield from _row_offers(world, view, opened)
    yield from _coming_and_going(fray, view)
