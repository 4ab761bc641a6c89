"""What a command makes, and the files that it becomes."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kitgen.export.drawing import Drawing
from kitgen.export.folder import remove_stale_pages, write_all
from kitgen.export.names import words
from kitgen.export.pdf import pdf_bytes
from kitgen.export.svg import svg_bytes
from kitgen.export.walker import read_page
from kitgen.typeset.templates import Page


@dataclass(frozen=True)
class Document:
    """Pages that make one PDF, or one SVG file each. `stem` starts their file names."""

    stem: str
    title: str
    pages: Sequence[Page]
    fillable: bool = False


@dataclass(frozen=True)
class Bundle:
    documents: Sequence[Document] = ()
    data: Mapping[str, str] = field(default_factory=dict)
    """Text files, by name."""

    def files(
        self, formats: Collection[str], outlines: bool = False, tick: Callable[[], object] = str
    ) -> dict[str, bytes]:
        """`tick` is called as each page is done."""
        pdfs, svgs = {}, dict[str, bytes]()

        def drawn(document: Document) -> Iterator[tuple[str, Drawing]]:
            digits = max(2, len(str(len(document.pages))))
            for number, page in enumerate(document.pages, 1):
                drawing = read_page(page)
                if "svg" in formats:
                    name = f"{document.stem}-p{number:0{digits}}-{words(page.bookmark) or 'page'}.svg"
                    svgs[name] = svg_bytes(name, page, drawing, outlines)
                yield page.bookmark, drawing
                tick()

        for document in self.documents:
            if "pdf" in formats:
                pdfs[f"{document.stem}.pdf"] = pdf_bytes(document.title, drawn(document), document.fillable)
            else:
                deque(drawn(document), maxlen=0)
        return pdfs | svgs | {name: text.encode(errors="replace") for name, text in self.data.items()}

    def write(
        self, folder: Path, formats: Collection[str], outlines: bool = False, tick: Callable[[], object] = str
    ) -> list[Path]:
        files = self.files(formats, outlines, tick)
        written = write_all(folder, files)
        for document in self.documents if "svg" in formats else ():
            remove_stale_pages(folder, document.stem, files)
        return written
