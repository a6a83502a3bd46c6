"""Bring an older project's JSON up to the current format, one version at a time.

A migration knows both formats by their literal keys, and imports nothing that could change.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

# Format 1 gave several wordings one code. Each is known by a phrase from its template.
_VARIANTS = {
    "cells_not_numbers": {"In {columns} columns": "summary"},
    "rows_left_out": {"it has a blank": "any_blank"},
    "range_shortened": {"The tree": "tree"},
    "fitted_on_sample": {"DBSCAN": "dbscan", "The tree": "tree", "The exemplars": "exemplars"},
    "one_dense_group": {"An eps of": "eps"},
}
_PARAMETERS = {
    "kmeans": ("start", "restarts", "max_iterations"),
    "hierarchical": ("linkage",),
    "dbscan": ("eps", "min_points"),
    "affinity": ("preference", "damping"),
}
_ARRAYS = {"points", "labels", "merges", "leaves", "core", "distances", "ordinary"}


def _from_1(old: Json) -> Json:
    old = _messages_by_key(old)
    table, settings, features, fitted, found, numbers, marks = _exactly(
        old, "table", "settings", "features", "fitted", "recommendation", "numbers", "marks"
    )
    prepare, asked, choice, compare_with = _exactly(
        settings, "prepare", "fit", "choice", "compare_with"
    )
    request = {name: asked.pop(name) for name in ("method", "seed", "k_min", "k_max")}
    request["values"] = {name: value for name, value in asked.items() if value is not None}
    # Format 1 took the default columns afresh, and later releases choose them differently.
    prepare["columns"] = prepare["columns"] or features["recipe"]["columns"]
    method, runner_up = request["method"], found["runner_up"]
    others = [{"method": method, "k": runner_up}] if runner_up else []
    return {
        "units": {"source": {**table, "cells": 0}},
        "preparing": prepare,
        "features": features,
        "request": request,
        "solutions": [{"fit": _fit(fitted, request), "recommendation": found, "numbers": numbers}],
        "decision": {"method": method, "reason": None, "alternatives": others},
        "choice": {**choice, "method": None},
        "presentation": {"marks": marks, "compare_with": compare_with},
    }


def _fit(fitted: Json, request: Json) -> Json:
    partitions, notices, tree, density, exemplars = _exactly(
        fitted, "partitions", "notices", "tree", "density", "exemplars"
    )
    for each in partitions:
        each["model"] = _object("anchors", **each.pop("anchors"))
    own = _PARAMETERS[request["method"]]
    used = {name: value for name, value in request["values"].items() if name in own}
    if used.get("start") == "grow":
        del used["restarts"]
    extras = [_object("tree", **tree)] if tree else []
    if density:
        # The verdict is in the recommendation too.
        used["eps"], used["min_points"], core, distances, _ = _exactly(
            density, "eps", "min_points", "core", "neighbour_distances", "verdict"
        )
        curve = {"neighbours": used["min_points"], "parameter": "eps", "level": used["eps"]}
        extras = [
            _object("core_rows", core=core),
            _object("neighbour_curve", distances=distances, **curve),
        ]
    if exemplars:
        used["preference"], used["damping"], points = _exactly(
            exemplars, "preference", "damping", "points"
        )
        extras = [_object("exemplars", points=points)]
    return {
        "options": {**request, "values": used},
        "partitions": partitions,
        "notices": notices,
        "extras": extras,
    }


def _object(kind: str, **fields: Any) -> Json:
    arrays = {name: each for name, each in fields.items() if name in _ARRAYS}
    values = {name: each for name, each in fields.items() if name not in _ARRAYS}
    return {"kind": kind, "arrays": arrays, "values": values}


def _messages_by_key(value: Any) -> Any:
    if isinstance(value, list):
        return [_messages_by_key(each) for each in value]
    if not isinstance(value, dict):
        return value
    value = {name: _messages_by_key(each) for name, each in value.items()}
    # Users' column names are keys too, but never of text.
    if not isinstance(value.get("template"), str):
        return value
    code, template, values, _ = _exactly(value, "code", "template", "values", "plural")
    variants = [name for phrase, name in _VARIANTS.get(code, {}).items() if phrase in template]
    return {"key": ".".join([code, *variants]), "values": values}


def _from_2(old: Json) -> Json:
    """The keys that format 3 adds have defaults that mean what format 2 did."""
    units = old["units"]
    # Only the notice told AutoK's rule on a laboratory's blanks from a rule of the user's.
    if any(each["key"] == "rows_kept.lab" for each in units.get("unit_statements", ())):
        units["plan"]["asked"]["keep"][0]["lab_checks"] = True
    if offers := units.pop("offers", None):
        units["unit_statements"] += offers
    return {**old, "features": _with_encoders(old["features"])}


def _with_encoders(features: Json) -> Json:
    recipe = dict(features["recipe"])
    kinds = {"numbers": "number", "categories": "category", "choices": "choices"}
    encoders = {
        name: _object(kind, **fields)
        for key, kind in kinds.items()
        for name, fields in recipe.pop(key, {}).items()
    }
    return {**features, "recipe": {**recipe, "encoders": encoders, "layout": recipe["columns"]}}


def _exactly(value: Json, *keys: str) -> list[Any]:
    if value.keys() != {*keys}:
        raise ValueError(f"expected the keys {keys}")
    return [value[key] for key in keys]


_STEPS: dict[int, Callable[[Json], Json]] = {1: _from_1, 2: _from_2}
FORMAT_VERSION = len(_STEPS) + 1


def migrate(contents: Json, version: int) -> Json:
    while version != FORMAT_VERSION:
        contents, version = _STEPS[version](contents), version + 1
    return contents
