"""What a command makes, and the files that it becomes."""

import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from kitgen.errors import KitgenError, counted, quoted
from kitgen.export.finishing import Finish, Finished
from kitgen.storage.folder import Content
from kitgen.storage.names import words
from kitgen.storage.update import Care, Updated, update
from kitgen.typeset.templates import Page


@dataclass(frozen=True)
class Document:
    """Pages that make one PDF, or one SVG file each. `stem` starts their file names."""

    stem: str
    title: str
    pages: Sequence[Page | Finished]
    fillable: bool = False


@dataclass(frozen=True)
class Bundle:
    documents: Sequence[Document] = ()
    data: Mapping[str, str] = field(default_factory=dict)
    """Text files, by name."""
    kept: Mapping[str, str | bytes] = field(default_factory=dict)
    """Files that no run may remove: those that later runs or people read."""
    selection: str = ""
    """Names a command and what was asked of it. Its next run removes the files that it no longer makes."""
    care: Care = field(default_factory=Care)

    @property
    def unfinished(self) -> int:
        """How many pages are still to be read."""
        return sum(isinstance(page, Page) for document in self.documents for page in document.pages)

    def files(
        self, formats: Collection[str], outlines: bool = False, tick: Callable[[], object] = str
    ) -> dict[str, Content]:
        """`tick` is called as each unfinished page is done."""
        pdfs, svgs, finish = dict[str, Content](), dict[str, Content](), Finish(formats, outlines)
        for document in self.documents if finish.prints else ():
            pages = list(_finished(document, finish, tick))
            if not pages:
                raise KitgenError(f"The templates made no pages for {document.stem}. Each needs at least one.")
            if "pdf" in formats:
                from kitgen.export.pdf.binding import (
                    pdf_bytes,  # reportlab is slow to import, and workers never need it
                )

                drawn = [(page.bookmark, page.drawing) for page in pages]
                pdfs[f"{document.stem}.pdf"] = pdf_bytes(document.title, drawn, document.fillable)
            digits = max(2, len(str(len(pages))))
            for number, page in enumerate(pages, 1) if "svg" in formats else ():
                name = f"{document.stem}-p{number:0{digits}}-{words(page.bookmark) or 'page'}.svg"
                svgs[name] = partial(_svg_file, page.svg)
        others = {**self.data, **self.kept}.items()
        return (
            pdfs
            | svgs
            | {name: data.encode(errors="replace") if isinstance(data, str) else data for name, data in others}
        )

    def write(
        self, folder: Path, formats: Collection[str], outlines: bool = False, tick: Callable[[], object] = str
    ) -> Updated:
        papers = self.files(formats, outlines, tick)
        kept = {name: papers.pop(name) for name in self.kept}
        return update(folder, papers, kept, self.care, self.selection, formats)


def _finished(document: Document, finish: Finish, tick: Callable[[], object]) -> Iterator[Finished]:
    numbers = {str(number) for number in range(1, len(document.pages) + 1)}
    for page in document.pages:
        if isinstance(page, Page):
            page = finish.of(page)
            tick()
        for link in page.drawing.fields:
            if link.kind == "link" and link.label not in numbers:
                raise KitgenError(
                    f"{link.source}: the link leads to page {quoted(link.label)}, "
                    f"but the document has {counted(len(numbers), 'page')}."
                )
        yield page


def _svg_file(wrapped: bytes) -> bytes:
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + zlib.decompress(wrapped) + b"\n"
