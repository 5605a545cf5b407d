"""What a ship's guns are worth against another at each range."""

from voidsail.battle.fight import Fight
from voidsail.captain.firepower import Battery, Mark, gun_battery, with_heroes


def mark_of(fight: Fight, target: int) -> Mark:
    other, rolling = fight.combatants[target], fight.fighters[target].rolling
    return Mark(other.ac, other.threshold, rolling, other.harmless, fight.is_ship(target))


def battery(fight: Fight, ship: int, target: int, *, lasting: bool = False) -> Battery:
    """What a ship can do to a target, by guns and abilities. With `lasting`, jammed weapons count too."""
    key = ship, target, () if lasting else fight.fighters[ship].jammed, fight.fighters[target].rolling
    found: Battery | None = fight.batteries.get(key)
    if found is None:
        found = fight.batteries[key] = _weigh(fight, ship, target, lasting)
    return found


def _weigh(fight: Fight, ship: int, target: int, lasting: bool) -> Battery:
    company, mark, farthest = fight.company(ship), mark_of(fight, target), fight.rules.end.hexes
    ready = (company.guns if lasting else fight.ready(ship)) if "gunner" in company.holders else ()
    helped = "first-mate" in company.holders
    guns_alone = gun_battery(ready, len(company.hands), company.bonus, helped, mark, farthest)
    return with_heroes(guns_alone, company.heroes, mark, farthest) if company.heroes else guns_alone
