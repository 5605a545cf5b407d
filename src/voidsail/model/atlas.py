"""Every place in a campaign, by id."""

from voidsail.model.system import Body, System


class Atlas:
    def __init__(self, systems: dict[int, System], ports: dict[int, Body]) -> None:
        self.bodies: dict[int, Body] = dict(ports)
        self.system: dict[int, System] = {}
        # The body whose orbit each one follows: itself, or a moon's planet.
        self.orbiter: dict[int, Body] = {}
        for system in systems.values():
            for body, orbiter in system.places():
                self.bodies[body.id] = body
                self.system[body.id] = system
                self.orbiter[body.id] = orbiter
