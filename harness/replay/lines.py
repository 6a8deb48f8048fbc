"""The JSON values of a log, each with its line. A value may also be laid out over several lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...model.errors import BadInput, Problem
from ...model.load import limits
from ...model.printable import printable_line
from ..engines.protocol import too_deep

_MOST_PROBLEMS = 20
_CONTENT = re.compile(r"[^\s\ufeff\x1e]")  # logs that were joined may have a byte-order mark in each part
_DECODER = json.JSONDecoder(parse_constant=str, strict=False)


@dataclass(frozen=True)
class Line:
    number: int
    excerpt: str


class Lines:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._problems: list[Problem] = []

    def values(self) -> Iterator[tuple[object, Line]]:
        text, at, number = self._text, 0, 1
        while found := _CONTENT.search(text, at):
            number += text.count("\n", at, found.start())
            at = found.start()
            end = text.find("\n", at) % (len(text) + 1)
            line = Line(number, printable_line(text[at : min(end, at + 200)].strip()))
            if end - at > limits.FILE_BYTES:
                message = f"the line is longer than the limit of 1 MB ({limits.FILE_BYTES:,} characters)"
                self.complain(
                    line, message, "write one game a line, and break off longer games", "limit-file"
                )
            elif decoded := self._decode(at, end, line):
                value, end = decoded
                yield value, line
            number, at = number + text.count("\n", at, end), end

    def complain(self, line: Line, message: str, fix: str, code: str = "bad-log") -> None:
        problem = Problem(code, printable_line(message), fix, self._file, line.number, line.excerpt)
        if problem not in self._problems:
            self._problems.append(problem)
        if len(self._problems) >= _MOST_PROBLEMS:
            self.stop_on_problems()

    def stop_on_problems(self) -> None:
        if self._problems:
            raise BadInput(*self._problems)

    def _decode(self, at: int, end: int, line: Line) -> tuple[object, int] | None:
        laid_out = self._text[at:end].rstrip()[-1] in "{[,"
        source = self._text[at : at + limits.FILE_BYTES if laid_out else end]
        try:
            value, length = _DECODER.raw_decode(source)
        except json.JSONDecodeError as error:
            self._not_json(error, line)
            if laid_out and error.lineno > 1:  # the lines after it make no sense alone
                self.stop_on_problems()
            return None
        except ValueError:
            self.complain(
                line, f"a number is past the limit of {limits.NUMBER:,}", "shorten it", "limit-number"
            )
            return None
        except RecursionError:
            value = length = None
        if length is None or too_deep(value):
            message = f"lists or objects are nested past the limit of {limits.NESTING}"
            self.complain(line, message, "flatten them", "limit-nesting")
            return None
        return value, at + length

    def _not_json(self, error: json.JSONDecodeError, line: Line) -> None:
        text = error.doc.split("\n", error.lineno)[error.lineno - 1]
        where = Line(line.number + error.lineno - 1, printable_line(text.strip()[:200]))
        if set(error.doc[error.pos : error.pos + 1]) & set("“”‘’„"):
            self.complain(where, "found a curly quote", 'use plain " quotes', "smart-quotes")
        else:
            message = f"this is not JSON: {error.msg.removesuffix(' at')} (column {error.colno})"
            self.complain(where, message, "write one whole JSON object a line, and nothing else", "syntax")
