"""The battle map and the orders that the ship whose turn it is can give, or else a melee."""

from voidsail.views.abilities import in_this_turn
from voidsail.views.battle.chart import chart
from voidsail.views.battle.document import battle_view
from voidsail.views.log.lines import Line
from voidsail.views.melee.document import melee_view
from voidsail.views.melee.shapes import MeleeView
from voidsail.views.offers import melee, staging
from voidsail.views.offers.abilities import uses
from voidsail.views.offers.battle import at_peace, in_battle
from voidsail.web.pages import Given, screen
from voidsail.web.pages.log import latest
from voidsail.web.pages.shortlist import offstage_listed
from voidsail.web.visit import Visit

_LINES = 14


def _blows(visit: Visit) -> list[Line]:
    """The latest lines, back to the order that began the melee."""
    lines = latest(visit, 2 * _LINES)
    began = next((at for at, line in enumerate(lines) if line.kind == "melee-started"), len(lines))
    return lines[: next((at for at, line in enumerate(lines) if at > began and line.opens), None)]


def _melee(visit: Visit, view: MeleeView, opened: str) -> str:
    """`opened` names a large group whose members are shown one by one."""
    users = melee.ability_users(visit.world)
    return screen(
        visit,
        "melee/melee",
        melee.in_melee(visit.world, view, opened),
        *(uses(user.id, abilities) for user, abilities in users),
        here="battle",
        view=view,
        opened=opened,
        is_folded=melee.is_folded,
        ability_users=users,
        lines=_blows(visit),
    )


def show(visit: Visit, given: Given) -> str:
    if (fight := melee_view(visit.world)) and not fight.ships_move:
        return _melee(visit, fight, given.get("open", ""))
    if (view := battle_view(visit.world)) is None:
        offstage = offstage_listed(given, visit.world)
        return screen(
            visit,
            "battle/peace",
            at_peace(visit.world, offstage.shown),
            staging.fights(visit.world, visit.world.party_ship, always=True),
            melee.ways_to_start(visit.world),
            here="battle",
            offstage=offstage,
        )
    users = in_this_turn(visit.world)
    offers = [in_battle(visit.world, view), *(uses(user.id, abilities) for user, abilities in users)]
    offers += [] if view.over else [melee.ways_to_start(visit.world)]
    return screen(
        visit,
        "battle/battle",
        *offers,
        ability_users=users,
        view=view,
        drawn=chart(view, base=visit.seat.base),
        lines=latest(visit, _LINES),
    )
