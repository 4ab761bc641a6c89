"""A second pack clears up after the first, and after nothing else."""

import json

from kitgen.export.bundle import Bundle


def event(folder, tables, scenario, more=""):
    head = f'format = 1\nname = "Open"\ntable_count = {tables}\ntable_size = "48x48"\n'
    (folder / "event.toml").write_text(f'{head}[[round]]\nscenario = "{scenario}"\n{more}')


def names(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*.*")}


def test_a_smaller_pack_removes_what_it_no_longer_makes(kitgen, tmp_path):
    out = tmp_path / "out"
    event(tmp_path, 5, "kittyhawk")
    assert kitgen("pack event.toml --out out").status == 0
    others = kitgen("pack event.toml --out out --round 1 --only sealed").paths()
    edited = out / "layouts" / "table-3-round-1.json"
    edited.write_text(edited.read_text() + "\n")
    (out / "layouts" / "mine.json").write_text("{}")
    event(tmp_path, 2, "kittyhawk", '[[table]]\nnumber = 1\nlayout = "out/layouts/table-4-round-1.json"\n')
    assert kitgen("pack event.toml --out out").status == 0
    assert names(out / "layouts") == {"mine.json", *(f"table-{n}-round-1.json" for n in (1, 2, 3, 4))}
    event(tmp_path, 1, "bridgehead")
    assert kitgen("pack event.toml --out out").status == 0
    assert {name for name in names(out) if "sealed" in name} == {"sealed-secret.txt", others[0].name}


def write(folder, selection, *files, formats=("pdf",)):
    Bundle(data=dict.fromkeys(files, "same"), selection=selection).write(folder, formats)


def test_what_another_selection_or_format_made_stays(tmp_path):
    write(tmp_path, "whole", "shared.csv", "own.csv", "own.pdf")
    write(tmp_path, "part", "shared.csv")
    write(tmp_path, "whole", formats=["svg"])
    assert names(tmp_path) == {"shared.csv", "own.pdf"}
    write(tmp_path, "whole")
    assert names(tmp_path) == {"shared.csv"}


def test_an_altered_ledger_removes_nothing_outside_its_folder(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside.csv"
    outside.write_text("same")
    write(out, "whole", "own.csv")
    (ledger,) = out.glob(".kitgen-*")
    digest = json.loads(ledger.read_text())["files"]["own.csv"]
    for text in (json.dumps({"files": {"../outside.csv": digest, str(outside): digest}}), "[1]", "{"):
        ledger.write_text(text)
        write(out, "whole")
        assert names(tmp_path) == {"outside.csv", "out/own.csv"}
