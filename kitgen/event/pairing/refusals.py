"""Why a round cannot be paired, with what a front end needs to offer the cure."""

from collections.abc import Sequence
from pathlib import Path

from kitgen.errors import KitgenError, listed


def tables_named(tables: Sequence[int | None]) -> str:
    return f"table{'s' * (len(tables) > 1)} {listed(map(str, tables))}"


class ResultsOut(KitgenError):
    """`out` has the tables with no result, by round. `path` is the results file, if the event names one.

    The tables are `guessed` where a blank round's results leave out some of the list.
    """

    def __init__(self, number: int, out: dict[int, list[int]], path: Path | None, guessed: bool = False) -> None:
        self.round, self.out, self.path = number, out, path
        waiting = " ".join(f"Round {n} has no result for {tables_named(tables)}." for n, tables in out.items())
        cure = (
            'Add results = "results.csv" to the event file. It needs the columns Round, Table, Score A and Score B.'
            if not path
            else f"Enter the scores in {path}. A game that was conceded needs a score too."
            if path.exists()
            else f"There is no {path} yet. Make it, with the columns Round, Table, Score A and Score B."
        )
        late = " If those with no game came late, pair the round without them, and then add them to the list."
        super().__init__(f"Round {number} cannot be paired yet. {waiting} {cure}{late * guessed}")


class RoundSkipped(KitgenError):
    """`source` is the file that the `unpaired` round waits for, unless it is a Swiss one."""

    def __init__(self, number: int, unpaired: int, source: Path | None) -> None:
        self.round, self.unpaired, self.source = number, unpaired, source
        cure = f"Put its pairings in {source}" if source else f"Pair round {unpaired} first"
        super().__init__(
            f"Round {number} cannot be paired yet, since round {unpaired} has not been. {cure}, and enter its results."
        )


class AlreadyPlayed(KitgenError):
    """`scored` has the tables with results, by round. `next` is the first round that could be paired again."""

    def __init__(self, number: int, scored: dict[int, list[int]], path: Path | None, next_: int | None) -> None:
        self.round, self.scored, self.path, self.next = number, scored, path, next_
        first = min(scored)
        cure = f"Start from round {next_}; or if" if next_ else "If"
        super().__init__(
            f"Round {number} cannot be paired again, since {path} has results for round {first}, at "
            f"{tables_named(scored[first])}. {cure} those games were not played, delete the scores from round "
            f"{number} on."
        )
