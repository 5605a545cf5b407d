"""A system in JSON: the keys of its TOML file, and what follows from them."""

from typing import Any

from voidsail.exchange.system_toml import body_table, system_table
from voidsail.model.chart.system import Body, System
from voidsail.model.values.rulebook import Rules
from voidsail.rules.voyage import orbits
from voidsail.views.chart.gazetteer import ring_of

Json = dict[str, Any]


def system_json(system: System, rules: Rules, seconds: int | None = None, *, players: bool = False) -> Json:
    """With `seconds`, each body also has its `position` then. With `players`, a hidden fact is null."""
    bodies = []
    for body in system.bodies:
        found = _body_json(body, players, in_orbit=True) | {"ring": ring_of(body, rules)}
        if seconds is not None:
            x, y = orbits.position(body, seconds)
            angle = round(orbits.angle_at(body, seconds), 6)
            found["position"] = {"angle": angle, "x": round(x), "y": round(y)}
        bodies.append(found)
    return system_table(system) | {
        "kind": None if players else system.kind,
        "primary": system.primary and _body_json(system.primary, players),
        "edge": orbits.edge_miles(system, rules.travel),
        "bodies": bodies,
        **({} if seconds is None else {"seconds": seconds}),
    }


def port_json(port: Body, players: bool) -> Json:
    return {key: value for key, value in _body_json(port, players).items() if key not in ("size", "moons")}


def _body_json(body: Body, players: bool, in_orbit: bool = False) -> Json:
    found = body_table(body, in_orbit) | {"moons": [_body_json(moon, players) for moon in body.moons]}
    return found | dict.fromkeys(body.hidden_facts if players else ())
