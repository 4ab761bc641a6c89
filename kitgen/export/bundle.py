"""What a command makes, and the files that it becomes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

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

    def files(self, formats: Collection[str], outlines: bool = False) -> dict[str, bytes]:
        pdfs, svgs = {}, {}
        for document in self.documents:
            drawn = [(page, read_page(page)) for page in document.pages]
            if "pdf" in formats:
                pages = [(page.bookmark, drawing) for page, drawing in drawn]
                pdfs[f"{document.stem}.pdf"] = pdf_bytes(document.title, pages, document.fillable)
            for number, (page, drawing) in enumerate(drawn if "svg" in formats else (), 1):
                digits = max(2, len(str(len(drawn))))
                name = f"{document.stem}-p{number:0{digits}}-{words(page.bookmark) or 'page'}.svg"
                svgs[name] = svg_bytes(name, page, drawing, outlines)
        return pdfs | svgs | {name: text.encode() for name, text in self.data.items()}

    def write(self, folder: Path, formats: Collection[str], outlines: bool = False) -> list[Path]:
        files = self.files(formats, outlines)
        written = write_all(folder, files)
        for document in self.documents if "svg" in formats else ():
            remove_stale_pages(folder, document.stem, files)
        return written
