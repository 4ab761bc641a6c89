import csv
import re

import numpy as np
import pytest

from tests.support.paper import outlines, page_texts, pixels, print_faults, text_of

PER_MM = 8


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_players_files_do_not_depend_on_the_secret(kitgen):
    one, two = (
        kitgen(f"kit kittyhawk --seed 1 --secret {s} --format pdf,svg,csv --out {s}") for s in ("plum", "quince")
    )
    for a, b in zip(one.paths(), two.paths(), strict=True):
        assert (a.read_bytes() == b.read_bytes()) == ("sealed" not in a.name), a.name
    assert "plum" not in text_of(one.path("kit.pdf")) and "Secret: plum" in text_of(one.path("sealed.pdf"))


def test_the_secret_on_the_page_prints_the_same_crashes_whatever_the_seed(kitgen):
    kit = kitgen("kit kittyhawk --seed 1 --format pdf,csv")
    secret = re.search(r"Secret: (\S+)", text_of(kit.path("sealed.pdf")))[1]
    assert secret not in kit.out + kit.err
    again = kitgen(f"crash-table kittyhawk --seed 2 --count 9 --format csv --secret {secret}")
    assert rows(again.path("sealed.csv"))[:6] == rows(kit.path("sealed.csv"))
    assert rows(kitgen("kit kittyhawk --seed 1 --format csv --out other").path(".csv")) != rows(kit.path("sealed.csv"))


def test_the_slips_and_the_list_show_what_was_rolled(kitgen):
    result = kitgen("crash-table kittyhawk --count 40 --table 60x44 --secret s --format pdf,csv")
    text = text_of(result.path(".pdf"))
    for row in rows(result.path(".csv")):
        far = int(row["distance"])
        assert far == sum(map(int, row["dice"].split()))
        assert (float(row["x"]), row["y"]) == (far if row["edge"] == "left" else 60 - far, "22")
        assert re.search(
            rf"{far}″ from the {row['edge']} edge [^·]*Slip {row['number']} · edge die {row['edge_roll']}", text
        )
        assert f"{row['number']} {row['edge']} ({row['edge_roll']}) {far}″ {min(far, 60 - far)}″" in text
    assert print_faults(result.path(".pdf")) == []


def strips(pdf, index):
    """Each slip on a page as grey pixels, with the positions of its folds from left to right."""
    shapes, image = outlines(pdf, index), pixels(pdf, index, PER_MM).mean(axis=2)
    for points in (p for p in shapes if np.ptp(p[:, 0]) > 200):
        (left, top), (right, bottom) = np.round([points.min(axis=0) * PER_MM, points.max(axis=0) * PER_MM]).astype(int)
        folds = sorted({round(p[0, 0] * PER_MM) - left for p in shapes if len(p) == 2 and np.ptp(p[:, 1]) > 50})
        yield image[top + 8 : bottom - 8, left:right], folds


def folded(layers, at, forwards):
    """Folds all that is right of `at` over. Layers run from the front to the back: (name, face up, start, ink)."""
    staying = [(name, up, x, ink[:, : at - x]) for name, up, x, ink in layers if x < at]
    moving = [
        (f"{name}>", not up, 2 * at - x - ink.shape[1], ink[:, max(at - x, 0) :][:, ::-1])
        for name, up, x, ink in reversed(layers)
        if x + ink.shape[1] > at
    ]
    return moving + staying if forwards else staying + moving


def behind_masks(layers, secret):
    """How much light the other layers let through, in each 4 mm square over the secret layer's ink."""
    _, _, start, ink = secret
    light = np.ones(ink.shape)
    for _, _, x, other in (layer for layer in layers if layer is not secret):
        low, high = max(x, start), min(x + other.shape[1], start + ink.shape[1])
        if low < high:
            light[:, low - start : high - start] *= other[:, low - x : high - x] / 255
    return light


@pytest.mark.parametrize("paper", ["a4", "letter", "a3"])
def test_folded_slips_show_a_label_and_hide_the_rest(kitgen, paper):
    path = kitgen(f"crash-table kittyhawk --count 3 --secret s --format pdf --paper {paper}").path(".pdf")
    slips = list(strips(path, 0))
    outsides = []
    for strip, folds in slips:
        assert len(folds) == 4
        flap = folded(folded([("", True, 0, strip)], folds[3], True), folds[2], True)
        middle = len(strip) // 2
        roll = flap[1]
        assert len(flap) == 3 and roll[3][middle - 20 : middle + 20].min() < 150, "the roll is between two layers"
        assert behind_masks(flap, roll)[middle - 24 : middle + 24].mean() < 0.55

        packet = folded(folded(flap, folds[1], False), folds[0], False)
        front, result, back = packet[0], packet[1], packet[-1]
        assert (front[1], back[1]) == (True, False), "both outsides are printed faces"
        assert all(x >= -2 and x + ink.shape[1] <= folds[0] + 2 for _, _, x, ink in packet), "nothing sticks out"
        result = max(packet[1:-1], key=lambda layer: layer[3].shape[1])
        light = behind_masks(packet, result)
        side = 4 * PER_MM
        squares = [
            light[y : y + side, x : x + side].mean()
            for y in range(8, len(light) - side, side)
            for x in range(24, light.shape[1] - side, side)
        ]
        assert max(squares) < 0.85 and np.mean(squares) < 0.55
        outsides.append(strip[:, : folds[1] - 20])
    assert len(slips) == 3 and all(np.abs(one[:400] - outsides[0][:400]).mean() < 20 for one in outsides)
    assert [page_texts(path)[0].count(words) for words in ("SEALED CRASH", "Open as turn 4 starts")] == [3, 3]


def test_every_slip_has_the_very_same_outside(kits):
    svg = kits("kittyhawk").path("p01-sealed-slips.svg").read_text("utf-8")
    outsides = re.findall(r'<use href="#back".*?Open as turn 4 starts', svg, re.DOTALL)
    assert len(outsides) == 3 and len(set(outsides)) == 1
    assert "<text" not in re.search("<defs>.*</defs>", svg, re.DOTALL)[0]


@pytest.mark.parametrize(("die", "count", "error"), [("d66", 36, "1.83"), ("d100", 100, "0.5"), ("D666", 216, "0.2")])
def test_a_lookup_table_is_open_and_states_its_error(kitgen, die, count, error):
    result = kitgen(f"crash-table kittyhawk --lookup {die} --format pdf,csv --paper letter")
    table, (text,) = rows(result.path(".csv")), page_texts(result.path(".pdf"))
    assert len(table) == count and list(table[0]) == ["roll", "edge", "distance", "x", "y"]
    assert "sealed" not in result.out and f"any one result is {error}" in text
    assert all(f" {row['distance']}″ {72 - int(row['distance'])}″" in text for row in table)
    assert print_faults(result.path(".pdf")) == []


def test_a_secret_survives_being_retyped_and_stays_text_in_csv(kitgen):
    def crashes(secret):
        return rows(kitgen("crash-table kittyhawk --format csv --secret", secret).path(".csv"))

    assert crashes("7KFQ M2XW 9HBD T4RA") == crashes("7kfq-m2xw-9hbd-t4ra")
    assert crashes("=1+1")[0]["secret"] == "'=1+1"
