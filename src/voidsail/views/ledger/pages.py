"""The ledger's documents, laid out for reading."""

from collections.abc import Sequence

from voidsail.events.ledger import say_lot
from voidsail.text.dates import Calendar
from voidsail.text.durations import say_due, say_duration
from voidsail.text.message import message
from voidsail.text.money import in_gold, say_money
from voidsail.text.numbers import plural
from voidsail.views.ledger.shapes import (
    JobStatus,
    MarketStatus,
    OurLot,
    PurseStatus,
    Quote,
    WonderStatus,
    YardStatus,
)
from voidsail.views.page import Heading, Page, Span, Table, Text, Words, marked


def _say_sum(copper: int | None) -> str:
    return "" if copper is None else say_money(copper)


def _gain(copper: int) -> Span:
    return Span(say_money(copper, signed=True), "good" if copper > 0 else "bad" if copper else "dim")


def purse_page(purse: PurseStatus, calendar: Calendar, left_out: int) -> Page:
    rows: list[list[Words]] = []
    for entry in purse.entries[left_out:]:
        when, reason = Span(calendar.say(entry.seconds), "dim"), marked(entry.secret, entry.reason)
        rows.append([when, _gain(entry.amount), say_money(entry.balance), entry.kind, reason])
    page: Page = [Heading(f"The purse of {purse.ship}: {say_money(purse.balance)}")]
    if left_out:
        entries = plural(left_out, "earlier entry is", "earlier entries are")
        page.append(Text(Span(message("{} left out; --all shows every one.", entries), "dim")))
    page.append(Table(("When", "Amount", "Balance", "Kind", "Reason"), rows, (1, 2)))
    page.append(
        Text(f"Payday is in {say_duration(purse.payday_in)}, and will cost {say_money(purse.wages)}.")
    )
    page += [Text(Span(f"{say_money(purse.arrears)} is in arrears.", "bad"))] if purse.arrears else []
    if goal := purse.goal:
        page.append(Text(f"Saving for {goal.text}: {say_money(goal.saved)} of {say_money(goal.amount)}."))
    for debt in purse.debts:
        page.append(Text(marked(debt.secret, f"A debt of {say_money(debt.left)}: {debt.text}")))
    shares = ", ".join(f"{name} {say_money(copper)}" for name, copper in purse.shares.items())
    return [*page, Text(f"Shares so far: {shares}.")] if shares else page


def say_pay(job: JobStatus) -> str:
    full = "" if job.pay == job.full_pay else message(" (down from {})", in_gold(job.full_pay))
    return in_gold(job.pay) + full


def jobs_table(listed: Sequence[JobStatus]) -> Table:
    rows: list[list[Words]] = [
        [
            job.id,
            job.to,
            [job.text, Span(f". {job.patron or 'Its patron'}: “{job.reason}”" if job.reason else "", "dim")],
            say_pay(job),
            plural(job.days, "day") if job.due_in is None else say_due(job.due_in),
        ]
        for job in listed
    ]
    return Table(("Job", "To", "What", "Pay", "Cruise" if listed[0].due_in is None else "Time"), rows, (3,))


def market_page(market: MarketStatus, lots: Sequence[OurLot]) -> Page:
    if market.size == "none":
        return [Text(f"{market.place} has no market.")]
    rows: list[list[Words]] = [
        [
            [good.name, Span(f" ({good.trade})" if good.trade else "", "dim")],
            _say_sum(good.buy),
            f"{good.for_sale:g}" if good.buy else "",
            _say_sum(good.sell),
            f"{good.wanted:g}",
        ]
        for good in market.goods
    ]
    haggled = {None: "", True: ", haggled down", False: ", haggled over in vain"}[market.haggled]
    about = f" ({market.size}) prices of a ton{haggled}, for {say_duration(market.changes_in)} more"
    stores = f"A ration costs {say_money(market.ration)}, and a day of crystal {say_money(market.crystal)}. "
    page: Page = [Heading([market.place, Span(about, "dim")])]
    page += [Text(market.terms)] if market.terms else []
    if rows:
        page.append(Table(("Good", "Buy", "For sale", "Sell", "Wanted"), rows, (1, 2, 3, 4)))
        stores += f"For hire: green hands, and {market.trained_hands or 'no'} trained."
    page.append(Text(stores))
    ours: list[list[Words]] = [
        [
            say_lot(lot.name, lot.tons),
            _say_sum(lot.paid),
            f"+{lot.carry}%",
            _say_sum(lot.fetches),
            _gain(lot.fetches - lot.paid),
            Span(f"{plural(lot.unwanted, 'ton')} not wanted" if lot.unwanted else "", "warn"),
        ]
        for lot in lots
        if lot.fetches is not None
    ]
    if ours:
        page.append(Heading("In the hold"))
        page.append(Table(("Lot", "Paid", "Carry", "Fetches", "Gain", ""), ours, (1, 2, 3, 4)))
    return page + ([Heading("Jobs posted"), jobs_table(market.jobs)] if market.jobs else [])


def _quotes_table(title: str, offers: Sequence[Quote]) -> Page:
    rows: list[list[Words]] = [
        [
            f"  {quote.name}",
            _say_sum(quote.cost),
            say_duration(quote.seconds) if quote.seconds else "",
            Span(quote.refused, "dim") if quote.refused else say_offer(quote),
        ]
        for quote in offers
    ]
    return [Heading(title), Table((), rows, (1,))] if rows else []


def say_offer(offer: Quote) -> str:
    changes = (f"{change.figure} {change.before} → {change.after}" for change in offer.changes)
    return ", ".join(filter(None, (*changes, offer.about)))


def _wonders(wonders: Sequence[WonderStatus]) -> Page:
    page: Page = [Heading("Wonders this month")] if wonders else []
    for wonder in wonders:
        price = f", {_say_sum(wonder.cost)}{' (kept for the party)' if wonder.kept else ''}: {wonder.does}"
        page.append(Text([Span(f"  {wonder.name}", "strong"), price]))
        page.append(Text(Span(f"    {wonder.description}", "dim")))
    return page


def yard_page(here: YardStatus) -> Page:
    works = [Text(f"In hand: {work.text}, done in {say_duration(work.ends_in)}.") for work in here.works]
    weapons = _quotes_table("Weapons", [quote for quote in here.weapons if not quote.refused])
    return [
        Heading([f"The yard at {here.place}", Span(f" ({here.size})", "dim")]),
        *works,
        *_quotes_table("Work", [here.repair, *here.fittings]),
        *_wonders(here.wonders),
        *(weapons or [Heading("Weapons"), Text(message("  No mount is free; `yard remove` sells one."))]),
        *_quotes_table("Helms", here.helms),
        *_quotes_table("Bare hulls", here.hulls),
        *_quotes_table("It would buy", here.buys),
    ]
