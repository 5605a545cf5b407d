"""Stocking a system."""

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.finding import SystemName
from voidsail.play.places.stocking import stock_system
from voidsail.world.world import World


class SystemStock(Command, frozen=True):
    """Add what a system lacks: a city, a hidden place, three factions, and a patron at each market."""

    words = "system stock"
    example = "system stock Lantern"
    waits_for_rolls = False

    system: SystemName = None

    def run(self, world: World) -> None:
        stock_system(world, finding.system(world, self.system))
