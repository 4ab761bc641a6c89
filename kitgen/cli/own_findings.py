"""What `kitgen check` says about a club's own scenario, look or templates."""

from pathlib import Path

from kitgen.art.theme import THEMES
from kitgen.cli.report import Findings
from kitgen.club.look import legible, load_club
from kitgen.documents.game import Game
from kitgen.documents.kit import kit
from kitgen.documents.press import Press
from kitgen.errors import KitgenError, counted, listed
from kitgen.jobs.cures import as_options
from kitgen.layout.brief.drafting import make_brief
from kitgen.layout.brief.model import Wishes
from kitgen.layout.generate import generate
from kitgen.refusals import Refusal
from kitgen.scenario import builtin
from kitgen.scenario.loading import load_scenario
from kitgen.scenario.model import Scenario
from kitgen.typeset.paper import PAPERS
from kitgen.typeset.sources import load_templates
from kitgen.typeset.templates import Templates
from kitgen.units import Size


def _trial_game(scenario: Scenario, table: Size | None = None) -> Game:
    return Game(scenario, generate(make_brief(scenario, Wishes(table)), "check"))


def examine_scenario(name: str, table: Size | None) -> Findings:
    scenario = load_scenario(name)
    try:
        layout = _trial_game(scenario, table).layout
    except Refusal as refusal:
        why = refusal.worded(as_options({"table"}))
        raise KitgenError(f"{name}: its keys are right, but no table can be made from them. {why}") from None
    counts = {"cards": len(scenario.cards), "rulings": len(scenario.rulings), "scores": len(scenario.scores)}
    things = {"bridge": layout.bridges, "ford": layout.fords, "objective": layout.objectives, "drop": scenario.drops}
    features = [f"a river {'across' if layout.across else 'along'} it"] * bool(layout.river)
    features += [counted(len(some), noun) for noun, some in things.items() if some]
    reaches = listed(f"{depth:g}" for depth in dict.fromkeys(layout.zone_depths))
    start = f"deploying within {reaches} inches of" if layout.zone_depth else "coming on along"
    lines = [
        f"{scenario.title}: a scenario for a {layout.table.label()} table"
        + f", with {listed(features)}" * bool(features),
        f"{' against '.join(scenario.sides)}, {start} the {layout.deployment.name}, over {scenario.length.turns} turns"
        + f" or up to {scenario.length.most}" * bool(scenario.length.extra),
        f"{counted(counts['scores'], 'scoring line')}, {counted(len(scenario.charts), 'chart')}, "
        f"{counted(counts['cards'], 'card') if scenario.cards else 'cards made by kitgen'} and "
        f"{counted(counts['rulings'], 'ruling')}",
    ]
    data = {"kind": "scenario", "id": scenario.id, "title": scenario.title, "table": scenario.table._asdict()}
    counts |= {f"{noun}s": len(some) for noun, some in things.items()}
    return Findings(lines, {**data, "deployment": layout.deployment.name, **counts})


def examine_club(path: Path) -> Findings:
    club = load_club(path)
    colours = dict(zip(("Main colour", "First side", "Second side"), (club.main, *(club.sides or ())), strict=False))
    lines = [f"{club.name or 'No name'}: a club's look, with {'a' if club.logo else 'no'} logo"]
    for what, colour in ((what, colour) for what, colour in colours.items() if colour):
        lines.append(
            f"{what}: {colour}" + f" (too pale for type, which gets {legible(colour)})" * (legible(colour) != colour)
        )
    data = {"kind": "club", "name": club.name or None, "logo": bool(club.logo), "main": club.main or None}
    return Findings(lines, data | {"sides": club.sides})


def examine_templates(folder: Path) -> Findings:
    """Reads every changed template, then tries them on a kit of each built-in scenario."""
    own, faults = load_templates(folder), []
    names = [name for name, _ in own.changed]
    for name in names:
        try:
            Templates({}, own).compile(name)
        except KitgenError as error:
            faults.append(str(error))
    if faults:
        raise KitgenError("\n".join(faults))
    press = Press(PAPERS["a4"], THEMES["colour"], templates=own)
    for scenario in builtin.names(builtin.SCENARIOS) if names else ():
        kit(press, _trial_game(load_scenario(scenario)), "check", {"pdf"}).files({"pdf"})
    lines = [f"{folder}: a folder of templates, with {len(names) or 'none'} changed", *(f"  {name}" for name in names)]
    lines += [f"Warning: {warning}" for warning in own.warnings]
    return Findings(lines, {"kind": "templates", "changed": names, "warnings": own.warnings})
