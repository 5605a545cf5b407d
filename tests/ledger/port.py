"""A tradesman that lies at a market."""

from tests.helpers import chart, crewed, pair, ship


def in_port(game, purse="100000gp", market="city", pilots=1, **options):
    chart(game, pair())
    game.body.set("Near", market=market, export=["iron", "wine", "grain"], import_=["salt", "ale", "glass"])
    game.body.set("Far", market="town", export=["salt", "ale", "glass"], import_=["iron", "wine", "grain"])
    crewed(game, pilots, at="Near", **options)
    if purse is not None:
        game.purse.open(purse)
    return game


def balance(game):
    return ship(game)["purse"]


def priced(game, good, **options):
    return next(one for one in game.market.show(**options)["goods"] if one["name"] == good)
