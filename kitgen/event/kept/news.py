"""Says which tables were laid and why, in a few lines however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from kitgen.errors import listed
from kitgen.event.kept.day import Laid, Upkeep


def named(noun: str, numbers: Iterable[int]) -> str:
    """Such as "tables 1–6, 8 and 9"."""
    ordered = sorted(numbers)
    runs = ([number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]))
    words = (word for run in runs for word in ([f"{run[0]}–{run[-1]}"] if run[2:] else map(str, run)))
    return f"{noun}{'s' * (len(ordered) > 1)} {listed(words)}"


def what_was_laid(upkeeps: Sequence[Upkeep]) -> list[str]:
    tables: dict[tuple[str, Laid], list[int]] = defaultdict(list)
    for upkeep in upkeeps:
        for laid in dict.fromkeys(upkeep.laid.values()):
            rounds = [number for number, its in upkeep.laid.items() if its == laid]
            which = f"{named('round', rounds)} of " * (len(rounds) < len(upkeep.files))
            tables[which, laid].append(upkeep.number)
    return [f"Laid {which}{named('table', numbers)} {how}: {why}." for (which, (how, why)), numbers in tables.items()]
