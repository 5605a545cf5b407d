"""What a request gives back."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

from voidsail.views.page import Page, plain


class Stream(Protocol):
    """A file too large to hold in memory: its pieces, and its length in bytes."""

    def __iter__(self) -> Iterator[bytes]: ...
    def __len__(self) -> int: ...


Contents = bytes | Stream


class Answer(dict[str, Any]):
    """The document that `--json` prints. `str(answer)` is the text that the command line prints."""

    def __init__(
        self,
        data: Mapping[str, Any],
        page: Callable[[], Page] = list,
        files: Mapping[str, Contents] | None = None,
        then: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(data)
        self._page = page
        self._then = then
        self._files = dict(files or {})

    def __str__(self) -> str:
        return plain(self._page())


def page_of(answer: Answer) -> Page:
    return answer._page()


def files_of(answer: Answer) -> dict[str, Contents]:
    """The files that a request made, by path. The command line writes them; the web offers them."""
    return answer._files


def follow_up(answer: Answer) -> None:
    """Do what has to wait until the answer has been shown, such as serving the web table."""
    if answer._then:
        answer._then()


def combined_answer(first: Answer, then: Answer) -> Answer:
    """The answer to two changes, one after the other."""
    return Answer(
        first | then | {"events": first["events"] + then["events"]}, lambda: page_of(first) + page_of(then)
    )
