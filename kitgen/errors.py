"""The one error that users see, and the phrases that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import groupby


class KitgenError(Exception):
    """A mistake in the user's input. The message says what is wrong, where, and how to mend it."""


def printable(text: str) -> str:
    """With a space for each line end, control code or other unseen character."""
    return "".join(char if char.isprintable() else " " for char in text)


def quoted(value: object, most: int = 60) -> str:
    """A user's value as it is safe to repeat in a message: short, on one line, in quotes."""
    text = printable(str(value))
    return f'"{text if len(text) <= most else text[: most - 3] + "..."}"'


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    by_folded = {choice.casefold(): choice for choice in choices}
    word = word.casefold()[:100]
    matches = get_close_matches(word, by_folded, n=1, cutoff=cutoff)
    matches += [folded for folded in by_folded if len(word) > 2 and folded.startswith(word)]
    return by_folded[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them if none is near."""
    choices = list(choices)
    match = nearest(word, choices)
    return f'Did you mean "{match}"?' if match else f"Choose from {listed(choices, 'or')}."


def counted(number: float, noun: str) -> str:
    """A number with its regular noun: "1 bridge", "2 bridges"."""
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def named(noun: str, numbers: Iterable[int]) -> str:
    """Such as "tables 1–6, 8 and 9"."""
    ordered = sorted(numbers)
    runs = ([number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]))
    words = (word for run in runs for word in ([f"{run[0]}–{run[-1]}"] if run[2:] else map(str, run)))
    return f"{noun}{'s' * (len(ordered) > 1)} {listed(words)}"
