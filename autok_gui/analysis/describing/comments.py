"""What a group's comments talk about, for its card."""

from dataclasses import dataclass

from autok_gui.analysis.quotes import quotable_columns, quotes
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.theme_names import mentions_in
from autok_gui.i18n import percent, tr
from autok_gui.insight.bars import Bar
from autok_gui.insight.comments.mentions import Mention

_IN_SENTENCE, _IN_BARS = 3, 5
_CLEARLY_MORE = 4.0  # standard errors; hundreds of phrases are tried in each segment
_LEAST_SHARE, _LIFT = 0.1, 1.3


@dataclass(frozen=True)
class Talk:
    sentences: tuple[str, ...] = ()
    bars: tuple[Bar, ...] = ()
    quotes: tuple[str, ...] = ()  # in quotation marks


def talk_of(analysis: Analysis, label: int) -> Talk:
    """A theme's own phrases, or those that a segment uses clearly more than the others."""
    if not (columns := quotable_columns(analysis)):
        return Talk()
    found, is_theme = mentions_in(analysis.clustering, columns), analysis.features.recipe.is_text
    own = [each for each in found[label] if is_theme or _is_clear(each)]
    quoted = tuple(tr("“{comment}”", comment=text) for text in quotes(analysis)[label])
    if not own:
        return Talk(quotes=quoted)
    listed = [
        tr("“{phrase}” ({share})", phrase=each.phrase, share=percent(each.share))
        for each in own[:_IN_SENTENCE]
    ]
    if not is_theme:
        return Talk((tr("Their comments often mention {phrases}.", phrases=listed),), (), quoted)
    bars = tuple(map(_bar, own[:_IN_BARS]))
    return Talk((tr("They mention {phrases}.", phrases=listed),), bars, quoted)


def _is_clear(mention: Mention) -> bool:
    least = max(_LEAST_SHARE, _LIFT * mention.overall)
    return mention.errors > _CLEARLY_MORE and mention.share >= least


def _bar(mention: Mention) -> Bar:
    title, share = tr("Mention “{phrase}”", phrase=mention.phrase), percent(mention.share)
    phrase = tr("{share} mention “{phrase}”", share=share, phrase=mention.phrase)
    lengths = mention.share, mention.overall
    return Bar(title, share, percent(mention.overall), *lengths, phrase=phrase, is_share=True)
