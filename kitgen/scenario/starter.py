"""The files that `kitgen new` writes."""

from kitgen.errors import KitgenError, quoted, suggestion
from kitgen.scenario import builtin

_EXAMPLE_STARTS = "format = 1\n"


def starter(kind: str, source: str | None = None) -> str:
    """The commented example, or its opening comments above a copy of a built-in collection."""
    example = (builtin.STARTERS / f"{kind}.toml").read_text("utf-8")
    if source is None:
        return example
    if kind != "terrain":
        raise KitgenError(f"There is no built-in {kind} to copy. Leave out --from.")
    names = builtin.contents(builtin.COLLECTIONS)
    if source.lower() not in names:
        raise KitgenError(f"--from: there is no terrain collection {quoted(source)}. {suggestion(source, names)}")
    return example.partition(_EXAMPLE_STARTS)[0] + (builtin.COLLECTIONS / f"{source.lower()}.toml").read_text("utf-8")
