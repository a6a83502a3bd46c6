"""How far the results of different methods agree, and what that says."""

from collections.abc import Mapping
from itertools import combinations

from autok_gui.arrays import Ints, sample_rows
from autok_gui.i18n import tr
from autok_gui.methods.registry import METHODS, rivals
from autok_gui.methods.results import OUTLIER, Verdict

_ROWS_COMPARED = 200_000  # enough for the two decimals that are shown
_AGREED = 0.85  # at this index only rows on the borders differ

Pairs = Mapping[frozenset[str], float]


def agreements(labels: Mapping[str, Ints]) -> Pairs:
    """The adjusted Rand index of each pair of methods."""
    sampled = {key: each[sample_rows(len(each), _ROWS_COMPARED)] for key, each in labels.items()}
    return {
        frozenset((a, b)): adjusted_rand_index(sampled[a], sampled[b])
        for a, b in combinations(sampled, 2)
    }


def adjusted_rand_index(first: Ints, second: Ints) -> float:
    """Hubert and Arabie's (1985), over the rows that both results placed."""
    from sklearn.metrics import adjusted_rand_score

    both = (first >= OUTLIER) & (second >= OUTLIER)
    return float(adjusted_rand_score(first[both], second[both]))


def finding(verdicts: Mapping[str, Verdict | None], pairs: Pairs) -> str:
    """Goes by the verdicts first, since methods also agree when they cut a ring up alike."""
    clear = [method for method, verdict in verdicts.items() if verdict is Verdict.CLEAR]
    weak = [method for method, verdict in verdicts.items() if verdict is Verdict.WEAK]
    if not clear and not weak:
        return tr("No method finds natural groups")
    camps = (
        camp
        for size in range(len(verdicts), 1, -1)
        for camp in combinations(verdicts, size)
        if set(camp) & {*clear, *weak}
        and all(pairs[frozenset(pair)] >= _AGREED for pair in combinations(camp, 2))
    )
    agreed = max(camps, key=lambda camp: (len(set(camp) & set(clear)), len(camp)), default=())
    if len(agreed) == len(rivals()):
        return tr("All the methods find much the same groups")
    findings = []
    if len(clear) == 1 and clear[0] not in agreed:
        findings.append(tr("Only {method} finds clear groups", method=tr(METHODS[clear[0]].title)))
    others = [tr(method.title) for key, method in rivals().items() if key not in agreed]
    if len(others) < len(agreed):
        findings.append(tr("All but {methods} find much the same groups", methods=others))
    elif agreed:
        names = [tr(METHODS[method].title) for method in agreed]
        findings.append(tr("{methods} find much the same groups", methods=names))
    return "\n".join(findings) or tr("The methods find different groups")
