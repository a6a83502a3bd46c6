"""The wording of every message that a project can hold, by its key.

A key stays when its code is gone, since saved projects still hold it.
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

import autok_gui
from autok_gui.assets import RESOURCES

WORDINGS = RESOURCES / "messages.json"
STORED_STAGES = ("tables", "meaning", "reshape", "features", "methods", "selection")
TEXT_COUNTS = {"message": 1, "counted": 2}


def listed_wordings() -> dict[str, list[str]]:
    return json.loads(WORDINGS.read_text("utf-8"))


def current_wordings() -> dict[str, list[str]]:
    listed, found = listed_wordings(), {}
    for key, wording in _in_source():
        if found.setdefault(key, wording) != wording:
            raise ValueError(f"{key} has two wordings: give one the key {key}.SOMETHING")
        if key in listed and _placeholders(wording) - _placeholders(listed[key]):
            raise ValueError(f"saved projects lack the new values of {key}: give it a new key")
    return dict(sorted((listed | found).items()))


def update_wordings() -> None:
    text = json.dumps(current_wordings(), ensure_ascii=False, indent=1)
    WORDINGS.write_text(text + "\n", "utf-8")


def _in_source() -> Iterator[tuple[str, list[str]]]:
    root = Path(autok_gui.__file__).parent
    for path in sorted(path for stage in STORED_STAGES for path in (root / stage).rglob("*.py")):
        yield from _messages_under(ast.parse(path.read_text("utf-8")))


def _messages_under(node: ast.AST) -> Iterator[tuple[str, list[str]]]:
    if isinstance(node, ast.Raise):  # a refusal leaves no project
        return
    if isinstance(node, ast.Call) and (count := TEXT_COUNTS.get(getattr(node.func, "id", ""))):
        key, *wording = map(ast.literal_eval, node.args[: count + 1])
        yield key, wording
    for child in ast.iter_child_nodes(node):
        yield from _messages_under(child)


def _placeholders(wording: list[str]) -> set[str]:
    return set(re.findall(r"\{\w+\}", " ".join(wording)))
