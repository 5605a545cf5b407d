"""What a command changed, in words for the log."""

from typing import Any


def say_changes(changes: dict[str, Any]) -> str:
    """`max hp 30, resist cold`, for the log."""

    def said(value: Any) -> str:
        if isinstance(value, dict):
            return " ".join(map(str, value.values()))
        if isinstance(value, list | tuple):
            return "/".join(map(said, value)) or "none"
        if value is None:
            return "none"
        if isinstance(value, float):
            return f"{value:.10g}"
        return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)

    return ", ".join(f"{name.replace('_', ' ')} {said(value)}" for name, value in changes.items())
