"""What an export tells the user."""

from collections.abc import Iterable, Sequence

MOST_NAMES = 3


class ExportError(Exception):
    """Why nothing was exported."""


class Report(list[str]):
    """The warnings, a sentence each. Summary has the lines that say what is live, what is baked, and how exact."""

    def __init__(self, warnings: Iterable[str], summary: list[str]) -> None:
        super().__init__(warnings)
        self.summary = summary


def some_of(names: Sequence[str]) -> str:
    listed = ", ".join(f'"{name}"' for name in names[:MOST_NAMES])
    return f"{listed} and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else listed


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)
