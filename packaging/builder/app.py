"""The frozen programs, as the smoke test drives them."""

import csv
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builder.tools import BuildError, Toolchain, run

_TIMEOUT_SECONDS = 900


@dataclass(frozen=True)
class App:
    toolchain: Toolchain
    programs: Path
    folder: Path

    def start(self, name: str, *arguments: str) -> str:
        program = self.programs / f"{name}{self.toolchain.python.suffix}"
        command = [*self.toolchain.launcher, program, *arguments]
        # Blank, so that the builder's own choice cannot stand in for the carried model.
        environment = {**self.toolchain.environment, "AUTOK_TEXT_MODEL": ""}
        return run(command, environment, self.folder, _TIMEOUT_SECONDS)

    def cluster(self, *arguments: str) -> Any:
        return json.loads(self.start("autok-cli", "cluster", *arguments, "--json"))

    def write(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return name

    def labels(self, export: str) -> list[str]:
        with (self.folder / export).open(encoding="utf-8-sig", newline="") as file:
            return [row["Cluster"] for row in csv.DictReader(file)]


def expect(what: str, found: object, wanted: object = True) -> None:
    if found != wanted:
        raise BuildError(f"The frozen app is wrong about {what}: {found!r}, not {wanted!r}.")
