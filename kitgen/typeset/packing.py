"""Packs rectangles onto as few sheets as a simple rule finds."""

from collections.abc import Sequence

from kitgen.typeset.flow import Box


def pack(sizes: Sequence[tuple[float, float]], area: Box, gap: float = 1.5) -> list[list[tuple[int, Box]]]:
    """For each sheet, the index and place of what is on it. The biggest go first, each in the first gap."""
    sheets: list[list[tuple[int, Box]]] = []
    for index in sorted(range(len(sizes)), key=lambda n: -round(sizes[n][0] * sizes[n][1], -3)):
        for sheet in sheets:
            if place := _gap_for(sizes[index], [box for _, box in sheet], area, gap):
                sheet.append((index, place))
                break
        else:
            sheets.append([(index, Box(area.x, area.y, *sizes[index]))])
    return sheets


def _gap_for(size: tuple[float, float], taken: list[Box], area: Box, gap: float) -> Box | None:
    xs = sorted({area.x, *(round(box.right + gap, 3) for box in taken)})
    ys = sorted({area.y, *(round(box.bottom + gap, 3) for box in taken)})
    for y in (y for y in ys if y + size[1] <= area.bottom):
        level = [box for box in taken if box.y < y + size[1] + gap - 0.01 and y < box.bottom + gap - 0.01]
        for x in (x for x in xs if x + size[0] <= area.right):
            if not any(box.x < x + size[0] + gap - 0.01 and x < box.right + gap - 0.01 for box in level):
                return Box(x, y, *size)
    return None
