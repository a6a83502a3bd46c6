"""A comment as a point on a sphere, among the comments that are most like it.

A sample of the comments, the landmarks, is laid out as a diffusion map. Every comment then goes to
the mean of its nearest landmarks, which places new rows in the same way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints, unit_rows
from autok_gui.embedding.model import TextModel, find_model
from autok_gui.features.encoders.base import BalancedEncoder
from autok_gui.features.encoders.categories import are_too_many
from autok_gui.features.encoders.diffusion import diffusion_map
from autok_gui.features.encoders.likeness import Likeness, meanings_of
from autok_gui.meaning.comments import comments_in
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table

MOST_LANDMARKS = 2_000
_FEWEST_LANDMARKS = 8
_DIMENSIONS = 20
_NEIGHBOURS, _FEWEST_NEIGHBOURS = 1 / 60, 3  # a share of the landmarks
_MOST_NEIGHBOURS = 15
_COMPANY = 3  # a comment with fewer like it belongs to no theme
_LONELY = 0.45  # of the likeness that the median landmark has to its company
_BLOCK = 250


@dataclass(frozen=True, eq=False)
class TextEncoder(BalancedEncoder):
    stored_as = "text"
    stored_fields = (
        *("model", "model_name", "landmarks", "meanings"),
        *("places", "repeated", "least_company", "weight"),
    )

    model: str  # its identity; empty for TF-IDF alone
    model_name: str
    landmarks: tuple[str, ...]
    meanings: Floats  # the model's vector for each landmark
    places: Floats  # of the landmarks
    repeated: Bools  # landmarks that enough rows hold to be their own company
    least_company: float
    weight: float

    @classmethod
    def accepts(cls, table: Table, name: str) -> bool:
        """Also other text, such as titles, where too few rows share a value for a category."""
        column = table.column(name)
        if column.kind is not Kind.TEXT:
            return False
        filled = table.row_count - column.missing
        is_comment = column.meaning.role is Role.COMMENT
        return is_comment or are_too_many(len(table.categories(name)[1]), filled)

    @classmethod
    def fit(cls, table: Table, name: str, rows: Ints, variance: float, progress: Progress) -> Self:
        comments, model = comments_in(table, name), find_model()
        counts = np.bincount(comments.codes[rows] + 1, minlength=len(comments.texts) + 1)[1:]
        chosen = _landmarks(comments.lots, counts)
        if len(chosen) < _FEWEST_LANDMARKS:
            raise UserError(too_few_comments(table.title(name)))
        texts = tuple(comments.texts[at] for at in chosen)
        meanings = _meanings(model, texts, progress)
        try:
            likeness = Likeness(texts, meanings)
        except ValueError:  # no two of them share a term
            raise UserError(too_few_comments(table.title(name))) from None
        progress.check()
        alike, repeated = likeness.of(texts, meanings), counts[chosen] > _COMPANY
        progress.check()
        dimensions = min(_DIMENSIONS, max(3, len(texts) // 5))
        encoder = cls(
            model.identity if model else "",
            model.name if model else "",
            texts,
            meanings,
            diffusion_map(alike, dimensions),
            repeated,
            _LONELY * float(np.median(_company(alike, np.zeros_like(repeated)))),
            float(np.sqrt(variance)),
        )
        vars(encoder)["_likeness"] = likeness
        return encoder

    @property
    def width(self) -> int:
        return int(self.places.shape[1])

    @property
    def varies(self) -> bool:
        return True

    def read(self, table: Table, name: str, progress: Progress) -> Floats:
        """Rows × dimensions. A row with no comment, or one that fits nowhere, lies at 0."""
        comments = comments_in(table, name)
        points = self.points_of(comments.texts, progress)
        return np.vstack([points, np.zeros(self.width)])[comments.codes]

    def encode(self, values: Floats) -> Floats:
        return values.T * self.weight

    def points_of(self, texts: Sequence[str], progress: Progress) -> Floats:
        model, points = self._own_model(), np.zeros((len(texts), self.width))
        count = int(np.clip(_NEIGHBOURS * len(self.places), _FEWEST_NEIGHBOURS, _MOST_NEIGHBOURS))
        for start in range(0, len(texts), _BLOCK):
            progress.report(start / len(texts), message("placing_comments", "Sorting the comments"))
            block = texts[start : start + _BLOCK]
            alike = self._likeness.of(block, _meanings(model, block, progress.silent()))
            near = np.argpartition(-alike, count, axis=1)[:, :count]
            weights = np.take_along_axis(alike, near, axis=1).clip(0)
            weights[_company(alike, self.repeated) <= self.least_company] = 0
            means = np.einsum("ij,ijk->ik", weights, self.places[near])
            points[start : start + _BLOCK] = unit_rows(means)
        return points

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self.landmarks, self.meanings)

    def _own_model(self) -> TextModel | None:
        model = find_model() if self.model else None
        if self.model and (model is None or model.identity != self.model):
            raise UserError(
                message(
                    "text_model_needed",
                    "These themes were found with the text model “{model}”, and new comments can "
                    "only be placed with the same one. Install AutoK with its installer, or "
                    "choose the folder that holds that model.",
                    model=self.model_name,
                )
            )
        return model


def _meanings(model: TextModel | None, texts: Sequence[str], progress: Progress) -> Floats:
    return meanings_of(model, texts, progress) if model else np.empty((len(texts), 0), np.float16)


def _landmarks(lots: Ints, counts: Ints) -> Ints:
    """A repeated text is likelier."""
    present = np.flatnonzero(counts)
    draws = lots[present] / counts[present]
    return present[np.argsort(draws, kind="stable")[:MOST_LANDMARKS]]


def _company(alike: Floats, repeated: Bools) -> Floats:
    """How like each text its nearest landmarks are. The very nearest may be the text itself."""
    nearest = np.sort(np.partition(alike, -_COMPANY - 1, axis=1)[:, -_COMPANY - 1 :], axis=1)
    return np.where(repeated[alike.argmax(axis=1)], nearest[:, -1], nearest[:, :-1].mean(axis=1))


def too_few_comments(column: str) -> Message:
    return message(
        "too_few_comments",
        "“{column}” has too few comments with anything in common to find themes in. Choose "
        "other columns.",
        column=column,
    )
