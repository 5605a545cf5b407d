"""What a ship's guns are worth against another at each range."""

from voidsail.battle.fight import Fight
from voidsail.captain.firepower import Battery, Mark, gun_battery, with_heroes


def battery(fight: Fight, ship: int, target: int, *, lasting: bool = False) -> Battery:
    """What a ship can do to a target, by guns and abilities. With `lasting`, jammed weapons count too."""
    key = ship, target, () if lasting else fight.fighters[ship].jammed, fight.fighters[target].rolling
    found: Battery | None = fight.batteries.get(key)
    if found is None:
        found = fight.batteries[key] = _weigh(fight, ship, target, lasting)
    return found


def _weigh(fight: Fight, ship: int, target: int, lasting: bool) -> Battery:
    company, other = fight.company(ship), fight.combatants[target]
    defences, harmless = (other.ac, other.threshold, fight.fighters[target].rolling), other.harmless
    guns_alone = gun_battery(
        (company.guns if lasting else fight.ready(ship)) if "gunner" in company.holders else (),
        len(company.hands),
        company.bonus,
        "first-mate" in company.holders,
        defences,
        harmless,
        fight.rules.end.hexes,
    )
    if not company.heroes:
        return guns_alone
    mark = Mark(*defences, harmless, fight.is_ship(target))
    return with_heroes(guns_alone, company.heroes, mark, fight.rules.end.hexes)
