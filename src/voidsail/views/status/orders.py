"""The players' proposals and duties, for the game master."""

from voidsail.dice.enumerator import chance_to_pass
from voidsail.model.creature import Creature
from voidsail.model.duties import DutyName
from voidsail.model.ship import Ship
from voidsail.model.story.called_checks import check_label
from voidsail.play.crew import duties
from voidsail.play.story import proposals
from voidsail.views.documents import Document, only_fields_of
from voidsail.world.world import World


class ProposalStatus(Document, kw_only=True):
    """A player's proposal. With no `command` it is an idea, in the player's own words."""

    id: int
    by: str
    text: str
    command: str | None
    queued: bool


class OrdersStatus(Document, kw_only=True):
    """Of the player characters whose ship has the turn, some are `done` and the others still `acting`."""

    setting: str
    proposals: list[ProposalStatus]
    done: list[str]
    acting: list[str]


class DutyStatus(Document, kw_only=True):
    """A duty. `chance` is that of the first of its `holders`; `holds` is whether a success still counts."""

    name: str
    does: str
    check: str
    holders: list[str]
    chance: float | None
    holds: bool


def orders_status(world: World) -> OrdersStatus:
    state, battle = world.state, world.state.battle
    turn = battle.turn if battle and battle.turn_key and state.orders != "off" and not state.melee else None
    ship = world.ships.get(turn.ship) if turn else None
    crew = [member for member in world.crew(ship) if member.pc and world.fit(member)] if ship else []
    # Someone who has acted is done, except the pilot, who may still steer.
    ready = {*turn.ready, *(key for key in turn.done if key != ship.helm.pilot)} if turn and ship else set()
    return OrdersStatus(
        setting=state.orders,
        proposals=[
            only_fields_of(
                ProposalStatus, asked, by=state.creatures[asked.by].name, command=asked.words or None
            )
            for asked in proposals.still_open(state)
        ],
        done=[member.name for member in crew if member.id in ready],
        acting=[member.name for member in crew if member.id not in ready],
    )


def _say_benefit(world: World, ship: Ship, name: str) -> str:
    rules, mend = world.rules.duty, duties.mend_rule(world, ship)
    price = f"{mend.gp} gp each" if mend.gp else "nothing"
    return {
        "navigate": f"The ship cruises {rules.navigate.faster_percent}% faster.",
        "lookout": "Advantage on a scene's first check and on initiative, and a look at any ship you meet.",
        "mend": f"The hull regains {mend.percent}% of its hit points, for {price}.",
        "drill": f"Advantage on a battle's first attack; {rules.drill.bonus:+} to the hands' blows.",
        "hearten": f"Morale rises by {rules.hearten.morale}, as far as {rules.hearten.most:+}.",
    }[name]


def _duty(world: World, ship: Ship, name: DutyName, candidate: Creature | None) -> DutyStatus:
    holders, rule = duties.holders(world, ship, name), getattr(world.rules.duty, name)
    team = [*holders, candidate] if candidate and candidate not in holders else holders
    test = duties.test_of(world, team[0], name, helped=len(team) > 1) if team else None
    return DutyStatus(
        name=name,
        does=_say_benefit(world, ship, name),
        check=f"{check_label(rule.check)}, DC {rule.dc}",
        holders=[holder.name for holder in holders],
        chance=round(chance_to_pass(test), 6) if test else None,
        holds=duties.success_counts(world, ship, name),
    )


def duties_status(world: World, ship: Ship, candidate: Creature | None = None) -> list[DutyStatus]:
    """The ship's duties. With a `candidate`, each chance is what it would be if they took that duty."""
    return [_duty(world, ship, name, candidate) for name in duties.CHECKED]
