"""What can still be read from a faulty file, so that the faults between its keys are found in the same run."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from kitgen.errors import nearest
from kitgen.files.faults import models_in
from kitgen.files.records import plain_key

M = TypeVar("M", bound=BaseModel)

_MOST_ENTRIES = 200
_LENIENT = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)


def salvaged(model: type[M], data: Any) -> M:
    """The data as a model, with misspelt keys put right. Reading a value that was at fault raises AttributeError."""
    with suppress(ValidationError):
        return model.model_validate(data)
    fields = {field.alias or name: name for name, field in model.model_fields.items()}
    given = (
        {plain_key(key): value for key, value in data.items()} if isinstance(data, dict) else dict.fromkeys(fields, ...)
    )
    meant = {
        nearest(key, fields): value for key, value in list(given.items())[:_MOST_ENTRIES] if key not in fields
    } | given
    made = model.model_construct()
    for key, name in fields.items():
        if key in meant:
            made.__dict__.pop(name, None)
            with suppress(ValidationError):
                made.__dict__[name] = _value(model, name, meant[key])
    return made


def _value(model: type[BaseModel], name: str, value: Any) -> Any:
    field = model.model_fields[name]
    inner = next(models_in(field.annotation), None)
    if inner and isinstance(value, list) and str(field.annotation).startswith("tuple"):
        return tuple(salvaged(inner, entry) for entry in value[:_MOST_ENTRIES])
    if inner and isinstance(value, dict) and not str(field.annotation).startswith("tuple"):
        return salvaged(inner, value)
    return _reader(model, name).validate_python([value])[0]


@cache
def _reader(model: type[BaseModel], name: str) -> TypeAdapter[Any]:
    """For one field. It is wrapped in a tuple, since a bare model would refuse the config."""
    field = model.model_fields[name]
    kind: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    return TypeAdapter(tuple[kind], config=_LENIENT)
