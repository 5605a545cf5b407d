"""Every place in a campaign, by id."""

from msgspec.structs import replace

from voidsail.model.base import replace_by_name
from voidsail.model.chart.system import TOWN_FACTS, Body, System, Town


class Atlas:
    def __init__(self, systems: dict[int, System], ports: dict[int, Body], towns: dict[int, Town]) -> None:
        self.bodies: dict[int, Body] = dict(ports)
        self.system: dict[int, System] = {}
        # The body whose orbit each place follows: itself, or a moon's planet.
        self.orbiter: dict[int, Body] = {}
        for system in systems.values():
            for body, orbiter in system.places():
                self.bodies[body.id] = body
                self.system[body.id] = system
                self.orbiter[body.id] = orbiter
        # The world that each town is on.
        self.ground = {town.id: town.on for town in towns.values() if town.on in self.system}
        for key, on in self.ground.items():
            own = {name: getattr(towns[key], name) for name in TOWN_FACTS}
            self.bodies[key] = replace_by_name(replace(self.bodies[on], moons=(), leads_to=None), own)
            self.system[key], self.orbiter[key] = self.system[on], self.orbiter[on]

    def places_in(self, system: int) -> list[Body]:
        """Every body and town of the system with this id."""
        return [self.bodies[key] for key, home in self.system.items() if home.id == system]

    def world_of(self, place: int | None) -> int | None:
        return self.ground.get(place or 0, place)
