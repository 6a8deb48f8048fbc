"""Writes a game's data as the text of a game file."""

import json


def toml_text(data):
    lines = [_entry(key, value) for key, value in data.items() if not isinstance(value, dict)]
    for name, table in data.items():
        if isinstance(table, dict):
            lines += _table(name, table)
    return "\n".join(lines) + "\n"


def _table(path, table):
    inner = {
        key: value for key, value in table.items() if isinstance(value, dict) and _needs_heading(path, value)
    }
    entries = [_entry(key, value) for key, value in table.items() if key not in inner]
    lines = ["", f"[{path}]", *entries] if entries else []
    for key, value in inner.items():
        lines += _table(f"{path}.{key}", value)
    return lines


def _needs_heading(path, table):
    top = "." not in path and path not in ("board", "rules")
    return (
        top or path.endswith((".cards", ".faces")) or any(isinstance(value, dict) for value in table.values())
    )


def _entry(key, value):
    return f"{key} = {_value(value)}"


def _value(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(_entry(key, part) for key, part in value.items()) + " }"
    if isinstance(value, str) and "\n" in value:
        return f'"""\n{value}"""'
    return json.dumps(value)
