"""What each choice is called, and what it is for. Pass these to `tr` to show them."""

from autok_gui.features.options import Scale
from autok_gui.i18n import mark
from autok_gui.methods.options import Linkage, Method, Start
from autok_gui.tables.kind import Kind

METHOD_NAMES = {
    Method.KMEANS: mark("K-means"),
    Method.DBSCAN: mark("DBSCAN"),
    Method.HIERARCHICAL: mark("Hierarchical"),
    Method.AFFINITY: mark("Affinity propagation"),
}
METHOD_USES = {
    Method.KMEANS: mark("Compact groups in tables of any size. Start here."),
    Method.DBSCAN: mark("Rings, crescents and other shapes, and the outliers around them."),
    Method.HIERARCHICAL: mark("Groups within groups, drawn as a family tree."),
    Method.AFFINITY: mark("One real row to stand for each group. Best on small tables."),
}
SCALE_NAMES = {
    Scale.AUTO: mark("Automatic"),
    Scale.STANDARD: mark("Standardise"),
    Scale.ROBUST: mark("Median and quartiles"),
    Scale.RANGE: mark("From 0 to 1"),
    Scale.NONE: mark("Leave as they are"),
}
START_NAMES = {
    Start.GROW: mark("Grow and shrink"),
    Start.PLUS_PLUS: mark("k-means++"),
    Start.RANDOM: mark("Random"),
}
LINKAGE_NAMES = {
    Linkage.WARD: mark("Ward"),
    Linkage.SINGLE: mark("Single (nearest rows)"),
    Linkage.COMPLETE: mark("Complete (furthest rows)"),
    Linkage.AVERAGE: mark("Average linkage"),
    Linkage.CENTROID: mark("Centroid linkage"),
    Linkage.MEDIAN: mark("Median linkage"),
    Linkage.WEIGHTED: mark("Weighted linkage"),
}
KIND_NAMES = {
    Kind.NUMBER: mark("Number"),
    Kind.CATEGORY: mark("Category"),
    Kind.DATE: mark("Date"),
    Kind.IDENTIFIER: mark("Identifier"),
    Kind.TEXT: mark("Text"),
}
