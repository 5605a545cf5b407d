"""How the shipped scenes treat a party, and how fast a voyage's odds come: `python -m bench.scenes`."""

import tempfile
from pathlib import Path

from bench.timing import VOIDSAIL, medians, process, report
from tests.scenes.stagehand import every_ending, play_ending, stage
from voidsail import Campaign
from voidsail.catalogue.demo import make_demo

SEEDS = 5


def demo_bound_for(folder, days):
    """The demo's ship and crew, stocked for the way to a still world that is so many days off."""
    game = Campaign(make_demo(Path(folder, f"{days}.voidsail")).path)
    game.undo(to="in-port")
    game.ship.set(rations=18 * 2 * days)
    game.system.set("Lantern", edge="9000M")
    game.body.set("Mère-de-Glace", year_days="none", angle=0, orbit="100M")
    game.body.add("Goal", orbit=f"{100 + 100 * days}M", year_days="none", angle=0)
    plain = game.route(to="Goal")["seconds"] / 86_400
    game.body.set("Goal", orbit=f"{round(100 + 100 * days * days / plain)}M")
    assert abs(game.route(to="Goal")["seconds"] / 86_400 - days) < 1
    return game


def main():
    with tempfile.TemporaryDirectory() as folder:
        odds = demo_bound_for(folder, 30).odds.voyage(to="Goal", runs=1000, seed=1)
        report("the demo fails to finish a 30-day voyage, of 1,000", 100 * (1 - odds["arrives"]), 10, "%")
        command = [
            VOIDSAIL,
            "odds",
            "voyage",
            "--to",
            "Goal",
            "--seed",
            "1",
            "-c",
            demo_bound_for(folder, 10).path,
        ]
        both, one = medians(3, process(*command), process(*command, "--cores", "1"))
        report("1,000 ten-day voyages, whole", both, 10, "s")
        report("the same on one core", one, 20, "s")
        ruined = played = 0
        for rules in ("bubble", "spheres", "astral", "vacuum"):
            for seed in range(SEEDS):
                start = stage(
                    Campaign.new(Path(folder, f"{rules}{seed}.voidsail"), rules=rules, seed=seed), "flitter"
                )
                for ending in every_ending(start):
                    end = play_ending(start, *ending).state
                    played += 1
                    ruined += end.ships[end.party].wrecked or any(
                        c.pc and c.vitals.dead for c in end.creatures.values()
                    )
        report(f"choices that wreck a flitter or kill its 22-hp pilot, of {played:,}", ruined, 0, "")


if __name__ == "__main__":
    main()
