"""The Jinja environment, and the pages that a template makes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from kitgen.typeset import flow
from kitgen.typeset.text import number


@dataclass(frozen=True)
class Page:
    """One printed side. Its SVG is the only description of it, for both formats."""

    svg: str
    bookmark: str
    template: str


def template_folder() -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "templates" if (package / "templates").is_dir() else package.parent / "templates"


class _Compiled(BytecodeCache):
    """Spares a process that makes several documents from compiling the templates for each."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._kept:
            bucket.bytecode_from_string(self._kept[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


class Templates:
    """Runs templates in Jinja's sandbox. Everything that they print is escaped, unless it is a figure."""

    def __init__(self, helpers: Mapping[str, Any]) -> None:
        self._environment = SandboxedEnvironment(
            loader=FileSystemLoader(template_folder()),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: number(value) if isinstance(value, float) else value,
            bytecode_cache=_COMPILED,
            auto_reload=False,
        )
        self._environment.globals.update(
            helpers, Box=flow.Box, block=flow.block, height=flow.height, stack=flow.stack, pour=flow.pour, page=_page
        )
        self._environment.filters["opening"] = lambda text: text[:1].upper() + text[1:]

    def pages(self, name: str, /, **context: Any) -> list[Page]:
        template = f"{name}.svg.j2"
        made = self._environment.get_template(template).render(context)
        return [
            Page(re.sub(r"\n\s*\n", "\n", svg.strip()), Markup(bookmark).unescape(), template)
            for bookmark, svg in re.findall(r"<page>([^<]*)(.*?)</page>", made, re.DOTALL)
        ]


def _page(bookmark: str, *, caller: Callable[[], str]) -> Markup:
    """Marks one `<svg>` element as a page. A template may make any number of them."""
    return Markup("<page>{}{}</page>").format(bookmark, Markup(caller().strip()))
