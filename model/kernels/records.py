"""The values that kernels work on: integers, floats, NumPy arrays, and records of these."""

import mmap
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Int32s = NDArray[np.int32]
Int8s = NDArray[np.int8]
Floats = NDArray[np.float64]
Element = TypeVar("Element", bound=np.generic)

_MIDDLING_BYTES, _CACHE_LINE = range(2**18, 2**25), 128

# Each type of array, with its element as NumPy and LLVM name it.
ARRAYS: dict[object, tuple[type, str]] = {
    Ints: (np.int64, "i64"),
    Int32s: (np.int32, "i32"),
    Int8s: (np.int8, "i8"),
    Floats: (np.float64, "double"),
}


def zeros(size: int, element: type[Element]) -> NDArray[Element]:
    """Pages that are never touched take no memory, so a buffer may be as large as its budget.

    `calloc` would carve one of middling size from the heap, write all of it, and keep it once it is freed.
    The largest are left to NumPy, which asks for huge pages.
    """
    length = size * np.dtype(element).itemsize
    if length < _MIDDLING_BYTES.start:
        margin = _CACHE_LINE // np.dtype(element).itemsize  # lest two threads write to one line
        return np.zeros(size + 2 * margin, element)[margin : margin + size]
    if length not in _MIDDLING_BYTES:
        return np.zeros(size, element)
    return np.frombuffer(mmap.mmap(-1, length, access=mmap.ACCESS_COPY), element)


def ints(size: int) -> Ints:
    return zeros(size, np.int64)


def address_of(array: NDArray[Any], kind: object) -> int:
    if array.dtype != ARRAYS[kind][0] or not array.flags.c_contiguous:
        raise TypeError(f"a kernel needs a contiguous array of {ARRAYS[kind][1]}, not of {array.dtype}")
    return int(array.ctypes.data)


class Record:
    """Annotated fields that Python and kernels both read and write, in 8 bytes each. Numbers begin as 0.

    Only Python may assign an array or a record to a field, so that it stays alive. An attribute
    that the class does not annotate is Python's alone.
    """

    fields: ClassVar[dict[str, Any]]
    _cells: Ints

    def __init_subclass__(cls) -> None:
        cls.fields = {
            name: kind for name, kind in get_type_hints(cls).items() if name not in ("fields", "_cells")
        }
        for position, (name, kind) in enumerate(cls.fields.items()):
            setattr(cls, name, _field(name, position, kind))

    def __new__(cls, *arguments: object, **named: object) -> Self:
        record = super().__new__(cls)
        record._cells = ints(len(cls.fields))
        return record

    @cached_property
    def address(self) -> int:
        return int(self._cells.ctypes.data)


def _field(name: str, position: int, kind: Any) -> property:
    def read(record: Record) -> object:
        if kind is float:
            return float(record._cells.view(np.float64)[position])
        return kind(record._cells[position]) if kind in (int, bool) else vars(record)[name]

    def write(record: Record, value: Any) -> None:
        if kind is float:
            record._cells.view(np.float64)[position] = value
        elif kind in (int, bool):
            record._cells[position] = value
        else:
            record._cells[position] = address_of(value, kind) if kind in ARRAYS else value.address
            vars(record)[name] = value

    return property(read, write)
