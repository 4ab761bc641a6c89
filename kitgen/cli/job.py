"""One command's run: from its options to its games, and from its pages to the disk."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import typer

from kitgen.art.theme import THEMES
from kitgen.cli import values
from kitgen.cli.report import progress, say, warn, with_progress
from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.errors import KitgenError, listed, quoted
from kitgen.export.bundle import Bundle
from kitgen.export.names import slug
from kitgen.layout.brief import Brief, Wishes, bare_layout, make_brief
from kitgen.layout.model import Layout
from kitgen.layout.series import generate_all
from kitgen.scenario.loading import load_collection, load_scenario
from kitgen.seeds import as_issued, new_secret, new_seed, series
from kitgen.typeset.fallback import own_font
from kitgen.typeset.paper import PAPERS, local_paper
from kitgen.units import Units, parse_length, parse_percent_range, parse_table

_UNITS: dict[str, Units] = {"in": "in", "cm": "cm"}
_SHAPING = ("terrain", "cover", "bridges", "bridge_at", "river_width", "no_roads", "symmetric")


def press_for(given: Mapping[str, Any]) -> Press:
    return Press(
        values.chosen("--paper", given["paper"] or local_paper(), PAPERS),
        values.chosen("--theme", given["theme"], THEMES),
        values.chosen("--units", given["units"], _UNITS),
        tuple(own_font(Path(path)) for path in given["font"] or ()),
    )


def deliver(
    bundle: Bundle,
    folder: Path,
    formats: set[str],
    outlines: bool,
    press: Press,
    warnings: list[str],
    sources: list[Path],
) -> None:
    """Writes the files and reports. `sources` are layouts being printed, which may be someone's edited copies."""
    with progress(bundle.unfinished, "Writing pages", quick=40) as tick:
        paths = bundle.write(folder, formats, outlines, tick, sources)
    for warning in dict.fromkeys(warnings + press.setter.warnings):
        warn(warning)
    for path in paths:
        typer.echo(str(path))


class Job:
    """`given` is the command's parameters by name. Those that it lacks take their defaults."""

    def __init__(self, given: Mapping[str, Any], data_formats: Sequence[str] = ()) -> None:
        self.given = given
        self.scenario = load_scenario(given["scenario"])
        self.formats = values.formats(given["format"], data_formats)
        self.press = press_for(given)
        self.table = values.parsed("--table", given["table"], parse_table)
        seed, secret = given["seed"], given.get("secret")
        self.seed = new_seed() if seed is None else values.free_text("--seed", seed)
        self.secret = new_secret() if secret is None else as_issued(values.free_text("--secret", secret))
        self.path: Path | None = given.get("layout") and Path(given["layout"])
        self.saved = self._saved(self.path) if self.path else None
        self.seed = self.saved.seed if self.saved else self.seed
        self.warnings: list[str] = []
        if self.table and self.table.length > 96 and not re.search("[a-wyz'\"′″’”]", given["table"].lower()):
            self.warnings.append(f"--table was read as {self.table.label()}. If you meant centimetres, add cm.")

    def _saved(self, path: Path) -> Layout:
        from kitgen.layout.reading import for_scenario, read_layout

        layout = for_scenario(read_layout(path), self.scenario, path)
        given = self.given
        clashes = [name for name in _SHAPING if given.get(name) is not None and given[name] is not False]
        clashes += ["table"] * (self.table not in (None, layout.table))
        clashes += ["seed"] * (given["seed"] is not None and self.seed != layout.seed)
        clashes += ["count"] * ("secret" not in given and given.get("count", 1) != 1)
        if clashes:
            options = listed(f"--{name.replace('_', '-')}" for name in clashes)
            raise KitgenError(
                f"{path} already fixes the table, so {options} cannot change it. Leave out one or the other."
            )
        return layout

    def needs_crash(self, part: str) -> None:
        if not self.scenario.drop:
            raise KitgenError(
                f"Nothing falls from the sky in {self.scenario.title}, so it has no {part}. `kitgen kit` makes "
                "all that it needs, and `kitgen list` shows which scenarios have a crash."
            )

    def _brief(self) -> Brief:
        given = self.given
        wishes = Wishes(
            table=self.table,
            collection=None if given.get("terrain") is None else load_collection(given["terrain"]),
            cover=values.parsed("--cover", given.get("cover"), parse_percent_range),
            bridges=given.get("bridges"),
            bridge_at=values.parsed("--bridge-at", given.get("bridge_at"), values.positions) or (),
            river_width=values.parsed("--river-width", given.get("river_width"), parse_length),
            roads=not given.get("no_roads"),
            symmetric=bool(given.get("symmetric")),
        )
        return make_brief(self.scenario, wishes)

    def games(self, count: int = 1) -> list[Game]:
        """Games on finished tables."""
        if self.saved:
            games = [Game(self.scenario, self.saved)]
        else:
            brief = self._brief()
            self.warnings += brief.notes
            layouts = with_progress(generate_all(brief, series(self.seed, count)), count, "Laying out tables")
            games = [Game(self.scenario, layout) for layout in layouts]
            if not brief.wishes.outright:
                return games
        for game in games:
            where = f"{self.path}: " if self.saved else f"seed {quoted(game.layout.seed)}: " * (count > 1)
            self.warnings += [f"{where}{breach}." for breach in game.breaches]
        return games

    def bare_game(self) -> Game:
        """A game for pages that show no terrain. A river, which cards and trackers count on, is still laid."""
        if self.scenario.river or self.saved or any(self.given.get(name) for name in _SHAPING):
            return self.games()[0]
        bare = bare_layout(self.scenario, self.table or self.scenario.table)
        return Game(self.scenario, replace(bare, seed=self.seed))

    def write(self, bundle: Bundle, game: Game, shows_table: bool = True) -> None:
        folder = Path(self.given["out"] or Path("output", f"{game.id}-{slug(self.seed)}"))
        sources = [self.path] if self.path else []
        deliver(bundle, folder, self.formats, self.given["outlines"], self.press, self.warnings, sources)
        if self.given["seed"] is None and not self.saved:
            say(f"Seed: {self.seed}" + f" (give --seed {self.seed} for this table again)" * shows_table)
