"""The columns that a survey platform adds to every response."""

import re
from collections.abc import Sequence

from autok_gui.tables.columns.names import words_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column

# By name without spaces. One of these shows that the table is a platform's export.
_TELLING = re.compile(
    r"re(?:sponse|spondent)id|collectorid|ipaddress|recordeddate|distributionchannel|userlanguage"
    r"|externa(?:l|ldata)reference|recipient(?:firstname|lastname|email)|responsetype|networkid"
    r"|location(?:latitude|longitude|accuracy)|completiontime|lastmodifiedtime|submitdate(?:utc)?"
    r"|submissiontime|submittedat|datesubmitted|타임스탬프|(?:참여|응답|제출)(?:일시|시간|시각)|완료시간"
)
# Ordinary names, which count only beside a telling one and another of either sort.
_USUAL = re.compile(
    r"(?:start|end)(?:date|time)(?:utc)?|timestamp|status|progress|finished|lastpage|startlanguage"
    r"|duration(?:inseconds|seconds|sec)?|(?:total|interview)time|timetaken|seed|token"
    r"|email(?:address)?|(?:first|last)?name|customdata\d*|totalpoints|quizfeedback|responseset"
    r"|q(?:recaptcha|relevantid|totalduration|ballotbox|duplicate)\w*|sc\d+|.*displayorder.*"
    r"|.*(?:firstclick|lastclick|pagesubmit|clickcount)|.*metainfo.*"
    r"|참여자(?:id|정보)?|응답자(?:id|번호)?|시작시간|(?:응답)?소요시간|전자메일|이메일주소|이름|진행률"
)
_ORDER_SHOWN = re.compile(r"_DO(?:_\w+)?$")  # Qualtrics


def added_by_platform(columns: Sequence[Column]) -> set[str]:
    telling, usual = set(), set()
    for column in columns:
        names = {words_of(text).replace(" ", "") for text in {column.name, column.full_title}}
        if any(map(_TELLING.fullmatch, names)):
            telling.add(column.name)
        elif any(map(_USUAL.fullmatch, names)) or _ORDER_SHOWN.search(column.name):
            usual.add(column.name)
    if telling and len(telling | usual) >= 3:
        return telling | usual
    # Google Forms and Naver Form add little but the time, so the answers must show what it is.
    has_answers = any(column.kind in (Kind.ORDERED, Kind.CHOICES) for column in columns)
    times = {c.name for c in columns[:3] if c.kind == Kind.DATE} & {*telling, "Timestamp"}
    return times if has_answers else set()
