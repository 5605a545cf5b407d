"""Other people's YAML, under the limits that hold for JSON."""

import re
from dataclasses import dataclass
from itertools import accumulate

import yaml

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange.contents import DEPTH, JSON_GROUPS, JSON_VALUES
from voidsail.exchange.tree import TOO_DEEP, TOO_MUCH, Node, check_depth

LONGEST = 100_000


@dataclass
class _Size:
    """How much a value holds once its aliases are written out."""

    values: int = 0
    groups: int = 0
    characters: int = 0

    def add(self, other: "_Size") -> None:
        self.values += other.values
        self.groups += other.groups
        self.characters += other.characters
        if self.values > JSON_VALUES or self.groups > JSON_GROUPS or self.characters > limits.FILE_BYTES:
            raise Refusal(f"with its aliases written out, {TOO_MUCH}")


class YamlReader:
    """Reads the pieces of YAML in one note, whose aliases share one allowance."""

    def __init__(self) -> None:
        self._expanded = _Size()

    def parse(self, text: str, first_line: int) -> Node:
        if len(text) > LONGEST:
            raise Refusal(f"its YAML is too long; the limit is {LONGEST:,} characters")
        if re.search(r"(?<![0-9a-fA-F_:])[0-9a-fA-F_:]{300}", text):
            raise Refusal("it holds a number that is too long; correct it")
        # PyYAML takes a long time over brackets within brackets.
        steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text))
        if max(accumulate(steps, lambda depth, step: max(0, depth + step), initial=0)) > DEPTH:
            raise Refusal(TOO_DEEP)
        try:
            if "&" in text:
                self._expanded.add(_measure(text))
            value = yaml.safe_load(text)
        except RecursionError:
            raise Refusal(TOO_DEEP) from None
        except yaml.MarkedYAMLError as error:
            line = first_line + (error.problem_mark.line if error.problem_mark else 0)
            raise Refusal(
                f"it is not valid YAML at line {line} ({(error.problem or '')[: limits.NAME]}); "
                "check the indents, and put quotes around any text that has a colon"
            ) from None
        # PyYAML lets these through for a value such as the date 2024-13-45, or `!!bool maybe`.
        except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError, OverflowError):
            raise Refusal(
                "its YAML has a character, date or number that cannot be read; correct it"
            ) from None
        check_depth(value)
        return Node(value)


def _measure(text: str) -> _Size:
    """The size of a document, found without building it, since merging aliases can itself take for ever."""
    anchors: dict[str | None, _Size] = {}
    open_groups: list[tuple[str | None, _Size]] = [(None, _Size())]
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            open_groups.append((event.anchor, _Size(1, 1)))
            # An alias within its own anchor never ends.
            anchors[event.anchor] = _Size(JSON_VALUES + 1)
            if len(open_groups) > DEPTH + 1:
                raise Refusal(TOO_DEEP)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            anchor, size = open_groups.pop()
        elif isinstance(event, yaml.ScalarEvent):
            anchor, size = event.anchor, _Size(1, 0, len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            anchor, size = None, anchors.get(event.anchor, _Size())
        else:
            continue
        anchors[anchor] = size
        open_groups[-1][1].add(size)
    return open_groups[0][1]
