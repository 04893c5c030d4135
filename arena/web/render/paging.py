"""Cutting a long list into numbered pages."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import HTTPException, Query

from arena.text import counted

T = TypeVar("T")

PAGE_SIZE = 50

PageNumber = Annotated[int, Query(ge=1, lt=2**31)]


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    last: int
    size: int = PAGE_SIZE

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size


def page_of(items: Sequence[T], number: int) -> Page[T]:
    if number > (last := max(math.ceil(len(items) / PAGE_SIZE), 1)):
        raise HTTPException(404, f"There is no page {number}: this has {counted(last, 'page')}.")
    return Page(items[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, last)
