"""The one error that users see."""

from collections.abc import Iterable


class Refusal(Exception):
    """A request that was turned down. The message names the cause, and nothing has changed."""

    @property
    def message(self) -> str:
        """As it was given, which may be a `Message` with parts."""
        text: str = self.args[0]
        return text


class Stale(Refusal):
    """A change that was based on a revision which is no longer the latest."""


class Forbidden(Refusal):
    """A request that is not this player's to make."""


class TooMany(Refusal):
    """A player has reached a limit on orders, which time will lift."""


def quoted(text: object) -> str:
    """A user's text, short and printable enough to stand in a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def slip(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is a misspelling of, if it looks like one. Other words may be meant."""
    choices = list(known)
    if not word or word in choices:
        return None
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:100], choices, n=1, cutoff=0.83)), None)


def unknown(what: str, name: str, known: Iterable[str]) -> Refusal:
    """Refuse a name, offering the nearest real one or else the choices."""
    from difflib import get_close_matches

    choices = list(dict.fromkeys(known))
    folded = {word: choice for choice in choices for word in choice.casefold().split()}
    folded |= {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(name.casefold()[:100], folded, n=1):
        hint = f"did you mean {folded[near[0]]}?"
    elif choices:
        hint = "choose from " + ", ".join(choices[:20]) + (", ..." if len(choices) > 20 else "")
    else:
        hint = "there is none yet"
    return Refusal(f"no {what} {quoted(name)}; {hint}")
