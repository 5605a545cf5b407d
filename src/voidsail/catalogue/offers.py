"""Who may do what now. A page lists candidate offers, and only those that the commands accept are kept."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from voidsail.campaign.query import Prepared
from voidsail.catalogue import lookup
from voidsail.catalogue.players.orders import check_order, is_at_the_limit
from voidsail.commands.base import Command
from voidsail.commands.request import build
from voidsail.errors import Refusal
from voidsail.text.ids import by_ids
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.players.phone_ids import real_ids_for
from voidsail.world.world import World

# Raises `Refusal` unless the offer would be accepted with these values.
Check = Callable[[Offer, dict[str, Any]], None]


class _RollWaits(Refusal):
    """The command is valid, but cannot be given until a roll is answered."""


def _check_command(world: World, offer: Offer, values: dict[str, Any]) -> None:
    """Refuse the offer if its command would. One that is `checked` has been tried by its view already."""
    if offer.checked and not world.state.pending:
        return
    request = build(lookup.entry(offer.command), values)
    command = request.prepare(world.state) if isinstance(request, Prepared) else request
    if isinstance(command, Command) and not offer.checked:
        command.check(world)
    if isinstance(command, Command) and command.waits_for_rolls and world.state.pending:
        raise _RollWaits("a roll is waiting")


def _narrowed(offer: Offer, check: Check) -> Offer:
    """The offer, with each blank limited to the values that its command accepts. Refuses if none is."""
    tried = by_ids(dict(offer.arguments)) | {blank.name: blank.example for blank in offer.blanks}

    def is_refused(blank: Blank, value: str) -> bool:
        try:
            check(offer, tried | {blank.name: value})
        except Refusal as refusal:
            return not isinstance(refusal, _RollWaits)
        return False

    def narrow(blank: Blank) -> Blank:
        """Drop the choices that are refused, if asked to `sift`, and lower `most` to what is accepted."""
        if blank.choices and blank.sift:
            taken = (value for value in blank.choices if not is_refused(blank, value))
            # A form takes any choice, so it is enough to know that one will do.
            kept = [value for value in [next(taken, "")] if value] if offer.opens_form else taken
            blank = replace(blank, choices={value: blank.choices[value] for value in kept})
        if blank.choices is not None and not blank.choices:
            raise Refusal("there is nothing to choose from")
        tried[blank.name] = blank.example
        if blank.least and blank.most and not offer.checked and is_refused(blank, f"{blank.most:.10g}"):
            # If even the least is refused, there is nothing to search for.
            if is_refused(blank, f"{blank.least:.10g}"):
                return replace(blank, most=0)
            # The index of the first count refused is the last count accepted, as the counts start at 1.
            step, counts = blank.least, range(1, round(blank.most / blank.least))
            count = bisect_left(counts, True, key=lambda count: is_refused(blank, f"{count * step:.10g}"))
            return replace(blank, most=round(count * step, 6))
        return blank

    offer = replace(offer, blanks=[narrow(blank) for blank in offer.blanks])
    try:
        check(offer, tried)
    except _RollWaits as waits:
        # Keep the offer, disabled, so that the page keeps its layout and whatever was half typed on it.
        return replace(offer, refused=waits.message)
    return offer


def _accepted(candidates: Iterable[Offer], check: Check) -> list[Offer]:
    """The offers that pass the check. One that fails but `stays` is kept, to be drawn greyed."""
    offers = []
    for offer in candidates:
        try:
            offers.append(offer if offer.refused else _narrowed(offer, check))
        except Refusal as refusal:
            if offer.stays:
                offers.append(replace(offer, refused=refusal.message))
    return offers


def for_master(world: World, candidates: Iterable[Offer]) -> list[Offer]:
    return _accepted(candidates, partial(_check_command, world))


def for_player(world: World, player: int, candidates: Iterable[Offer]) -> list[Offer]:
    """A player's offers. `world` must hold only what they know, or a missing button could tell a secret."""
    real_ids = cache(lambda: real_ids_for(world, player))

    def check(offer: Offer, values: dict[str, Any]) -> None:
        check_order(world, player, offer.command, None if offer.checked else values, real_ids)

    if is_at_the_limit(world.state, player):
        # Whether an order needs approval, and so would be one proposal too many, can depend on its target.
        candidates = (
            replace(offer, checked=False, blanks=[replace(blank, sift=True) for blank in offer.blanks])
            for offer in candidates
        )
    return _accepted(candidates, check)
