"""The user's splits and merges, which are applied again when the project opens."""

from dataclasses import dataclass, replace

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.revising import with_edits
from autok_gui.analysis.settings import Choice
from autok_gui.analysis.solution import Revision
from autok_gui.methods.results import Verdict
from autok_gui.methods.revised import Edit, Merge, Split
from autok_gui.project.parts.convert import convert, require
from autok_gui.project.parts.fit import StoredVerdict, load_model
from autok_gui.project.parts.objects import StoredObject, store_object


@dataclass(frozen=True)
class StoredMerge:
    kept: int
    gone: int


@dataclass(frozen=True, eq=False)
class StoredSplit:
    label: int
    method: str
    model: StoredObject
    leaving: int


@dataclass(frozen=True, eq=False)
class StoredRevision:
    method: str
    k: int
    edits: tuple[StoredMerge | StoredSplit, ...]
    numbers: tuple[int, ...]
    verdict: StoredVerdict


def store_revision(revision: Revision) -> StoredRevision:
    origin, found = revision.origin, revision.solution.recommendation
    edits, numbers = tuple(map(_store_edit, revision.edits)), revision.solution.numbers[found.k]
    return StoredRevision(origin.method, origin.k, edits, numbers, found.verdicts[found.k].value)


def load_revision(stored: StoredRevision, analysis: Analysis) -> Analysis:
    require(stored.k in analysis.solutions[stored.method].clusterings)
    origin = analysis.choosing(Choice(k=stored.k, method=stored.method))
    edits = [_load_edit(each) for each in stored.edits]
    revised = with_edits(origin, edits, stored.numbers, Verdict(stored.verdict))
    require(revised.k == len(stored.numbers) and revised.partition.sizes.all())
    return replace(analysis, revision=revised.revision)


def _store_edit(edit: Edit) -> StoredMerge | StoredSplit:
    if isinstance(edit, Merge):
        return convert(edit, StoredMerge)
    return convert(edit, StoredSplit, model=store_object(edit.model))


def _load_edit(stored: StoredMerge | StoredSplit) -> Edit:
    if isinstance(stored, StoredMerge):
        return convert(stored, Merge)
    return convert(stored, Split, model=load_model(stored.model, stored.method))
