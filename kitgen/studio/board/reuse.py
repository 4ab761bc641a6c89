"""Lets a cache serve many tables that are alike in all that matters to it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Alike(Generic[T]):
    shared: Hashable
    example: T = field(compare=False)
