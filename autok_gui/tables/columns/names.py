"""What a column's name suggests that it holds, in English, Korean and a few other languages."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Hint(Enum):
    POSTCODE = auto()
    PHONE = auto()
    IDENTIFIER = auto()
    YEAR = auto()
    DATE = auto()
    CODE = auto()
    CLASS = auto()  # a code, if its numbers look like one
    MEASURE = auto()
    NAME = auto()


class Elapsed(Enum):
    """What 7:30 is under this name."""

    HOURS = auto()
    DURATION = auto()
    TIME_OF_DAY = auto()


_POSTCODE = (
    r"\b(?:zip|post|postal|pin) ?(?:code|cd)\b|\b(?:zip|postal|plz|psč)(?: ?\d)?$|postleitzahl"
    r"|code postal|c[oó]digo postal|^ce?p$|우편|郵便|邮编|почтовый"
)
_PHONE = (
    r"\b(?:(?:tele|cell)?phone|tel|fax|telefon\w*|mobile|cell|contact)(?: ?(?:no|nr|number|\d))?$"
    r"|(?:전화|휴대폰|핸드폰|팩스)(?: ?번호)?$|연락처|телефон|電話"
)
_SURELY_MEASURE = (
    r"\b(?:total|avg|average|mean|education|atomic|mach) (?:num|number)$|\b(?:per|a) year$"
)
_IDENTIFIER = (
    r"\b(?:id|uid|uuid|guid|key|no|nr|num|number|ref|reference|sku|ean|upc|isbn|ssn|serial|seq"
    r"|idx|barcode|identifier|fips|iban)$|^id\b|^(?:index|row|unnamed \d+|n°)$|[#№]$"
    r"|(?:cust|customer|user|order|client|member|product|item|store|emp|employee|student|patient"
    r"|account|row|record|object|case)(?:id|no)$|nummer$|\w{4}nr$|^n[uú]m[eé]ro (?:de )?client"
    r"|번호$|아이디|순번|연번|학번|사번|식별|番号|编号|номер"
)
_YEAR = (
    r"^(?:year|yr|fy)\b|\b(?:year|yr|yob|année|año|ano|год|rok|built|founded|born|since)$|jahr$"
    r"|[연년]도|생년$|^[연년年]$"
)
_COUNT = (
    r"\b(?:count|total|sum|avg|average|mean|per|rate|ratio|share|pct|percent|since|amount|to date"
    r"|days|until)\b|^(?:n|no|num|nr|number|#) \w|\bof\b(?! birth)|[수율률량액비]$"
)
_DATE = (
    r"^date\b|\b(?:date|datetime|timestamp|dob|birthday|fecha|дата)$|datum$"
    r"|\b(?:created|updated) (?:at|on)$|^(?:sign ?up|joined|month|weekday|quarter|월|요일|분기)$"
    r"|날짜|일자$|일시$|[연년]월일?$|(?:가입|등록|주문|구매|거래|입사|시작|종료|기준|생)일$"
)
_CODE = (
    r"\b(?:code|cd)$|코드|산업 ?분류|직업 ?분류"
    r"|\b(?:naics|sic|isic|nace|ksic|gics|mcc|icd|drg|cpt|isco|geoid|puma|tract)(?: ?\d*)$"
)
_CLASS = (
    r"\b(?:type|category|class|cluster|segment|group|label|gender|sex|region|status|species"
    r"|district|department|dept|branch|channel|industry|sector|occupation|ethnicity|race|religion"
    r"|province|precinct)$|^(?:store|shop|country|state|county|ward|city|route|customer|account)$"
    r"|^invoice$|구분|유형|분류|성별|지역$|군집|그룹|클러스터|업종$|직종$|직업$"
)
_MEASURE = (
    r"\b(?:age|price|cost|sales|revenue|income|salary|spend|spent|profit|balance|value|weight"
    r"|height|length|width|depth|mass|size|area|volume|distance|duration|speed|score|points"
    r"|quantity|qty|population|visits|orders|units|budget|gdp|cap|assets|bytes|views|dose"
    r"|displacement|elevation|altitude|capacity|power|horsepower|rent|fee|fare|wage|pay"
    r"|limit|sq ?ft|temperature|temp|calories|kcal|steps|hours|minutes|years"
    r"|kg|g|cm|mm|km|usd|eur|krw)\b"
    r"|나이|연령|매출|가격|소득|급여|연봉|무게|^키|신장|체중|면적|거리|인구|예산|자산"
    r"|배기량|용량|요금|단가|이익|\b원$"
)
_NAME = r"\b(?:name|title|nom|nombre)$|이름|성명|상호|명$|имя|название"
# The first that matches decides: “sales id” is an id, and “days since signup date” a measurement.
_PATTERNS = (
    (Hint.MEASURE, _SURELY_MEASURE),
    (Hint.POSTCODE, _POSTCODE),
    (Hint.PHONE, _PHONE),
    (Hint.IDENTIFIER, _IDENTIFIER),
    (Hint.YEAR, _YEAR),
    (Hint.MEASURE, _COUNT),
    (Hint.DATE, _DATE),
    (Hint.CODE, _CODE),
    (Hint.CLASS, _CLASS),
    (Hint.MEASURE, _MEASURE),
    (Hint.NAME, _NAME),
)


_PRICE = r"\b(?:prices?|cost|fee|fare|tariff|msrp|rrp|plan|charge)\b|가격|단가|요금|정가|판매가"
_NEVER_NEGATIVE = (
    r"\b(?:age|count|children|kids|visits|rooms|bedrooms|income|salary|price|weight|height|hours"
    r"|years|size)$|^(?:number|no|num|n) of\b|^how (?:many|old)\b|나이|연령|횟수|소득|가격|자녀"
)
_NEVER_ZERO = (
    r"^(?:(?:body|patient|customer|respondent) )?(?:age|height|weight|mass)"
    r"(?: (?:in )?(?:years|yrs|[ck]?[gm]|lbs?|in))?$"
    r"|\b(?:bmi|blood pressure|[sd]?bp|systolic|diastolic|glucose|cholesterol|chol|pulse|heart rate"
    r"|skin thickness|insulin|h[ae]+moglobin|waist)\b"
    r"|^(?:만 ?)?(?:나이|연령|키|신장|체중|몸무게)(?: \w{1,3})?$"
    r"|혈압|혈당|콜레스테롤|맥박|체질량|허리둘레"
)
_SURVEY_WEIGHT = r"\b(?:\w*weight|\w*wgt|\w*wght|wt\w{0,6}|\w{1,4}wt)s?\d*\b|가중"
_TRAITS = (
    r"age|sex|gender|region|state|province|county|country|city|location|residence|income|salary"
    r"|educ|education|degree|qualification|household|hh ?size|marital|married|children|kids"
    r"|occupation|employment|job title|profession|ethnicity|ethnic|race|religion|nationality"
    r"|social (?:class|grade)|department|tenure|seniority"
)
_TRAIT_TAIL = (
    r"(?: (?:group|grp|range|band|bracket|level|status|size|category|cat|class|identity|type|years"
    r"|in years|of residence|completed|attainment|members|\d+))*$"
)
_BACKGROUND = (
    rf"\b(?:{_TRAITS}){_TRAIT_TAIL}|(?:소득|학력|연령대?|거주 ?지역?|가구원 ?수)$"
    r"|^(?:성별|나이|연령|지역|거주|소득|학력|직업|결혼|혼인|가구|자녀|직급|부서)"
    r"(?:대|층|군|지|별|수준|구분|상태|여부|형태|원|수|지역| )*$"
)
_ASKS_BACKGROUND = (
    r"\b(?:what is|what s|what was|which|select|indicate|enter|describes?)\b.*\byour\b"
    rf"(?: \w+){{0,3}} (?:{_TRAITS})\b(?! satisfaction)|\bhow old are you|do you identify"
    r"|\b(?:where|region|state|country|area|city)\b.* do you (?:currently )?(?:live|reside)"
    r"|level of (?:education|school)|(?:people|children).* in your household"
    r"|(?:성별|나이|연령대?|거주 ?지역?|(?:사시는|거주하\w+) ?(?:곳|지역)"
    r"|소득|학력|직업|결혼 여부|혼인 상태|가구원 ?수)"
    r"[은는이가을를]? ?(?:어떻게|무엇|어디|얼마(?!나 만족)|선택|알려|입력|골라|$)"
)
_AXES = {
    "north": r"(?:\b|geo|gps)(?:lat|latitude|latitud|breitengrad|northing)\d?\b|latitude|위도|緯度"
    r"|\by ?(?:coord|좌표)|(?:coord\w*|좌표\w*|utm) ?y\b",
    "east": r"(?:\b|geo|gps)(?:lon|long|lng|longitud|längengrad|easting)\d?\b|longitude|경도|経度"
    r"|\bx ?(?:coord|좌표)|(?:coord\w*|좌표\w*|utm) ?x\b",
}
_ELAPSED = {
    Elapsed.HOURS: r"\b(?:hours|hrs|worked|overtime|sleep|slept|flight time)\b|근[무로] ?시간|수면",
    Elapsed.DURATION: r"\b(?:duration|elapsed|length|split|pace|lap|runtime|taken|spent|mm ss"
    r"|(?:wait(?:ing)?|talk|hold|handle|run(?:ning)?|play|watch|net|chip|gun|race|total|avg"
    r"|average|screen|response|moving|travel) time|time (?:on|to))\b"
    r"|소요|기록|경과|체류|(?:재생|통화|대기|이용|사용|시청) ?시간|페이스|길이",
    Elapsed.TIME_OF_DAY: r"\b(?:start|end|arriv\w+|depart\w*|open\w*|clos\w+|at|clock|in|out|wake"
    r"|bed ?time|sunrise|sunset|of day)\b|시각|시작|종료|출발|도착|출근|퇴근",
}


@lru_cache(maxsize=16_384)  # several steps ask about each of up to 5,000 columns
def hint(name: str) -> Hint | None:
    words = words_of(name)
    return next((found for found, pattern in _PATTERNS if re.search(pattern, words)), None)


def elapsed_hint(name: str) -> Elapsed | None:
    words = words_of(name)
    return next((found for found, pattern in _ELAPSED.items() if re.search(pattern, words)), None)


def is_price(name: str) -> bool:
    return bool(re.search(_PRICE, words_of(name)))


def is_never_negative(name: str) -> bool:
    return bool(re.search(_NEVER_NEGATIVE, words_of(name)))


def is_never_zero(name: str) -> bool:
    """A measure of a living body, where 0 says that nobody took it."""
    return bool(re.search(_NEVER_ZERO, words_of(name)))


def is_weight(name: str) -> bool:
    """As a survey calls it. The values must say whether it is a body's weight."""
    return bool(re.search(_SURVEY_WEIGHT, words_of(name)))


@lru_cache(maxsize=16_384)
def is_background(name: str) -> bool:
    """Age, sex, region, income and their like, as a heading or as a question."""
    words = words_of(re.sub(r"\s*[(\[][^)\]]*[)\]]\W*$", "", name) or name)
    words = re.sub(r"^(?:[a-z]{0,3}|문) ?\d+ ", "", words)
    is_short = len(words.split()) <= 4
    return bool(re.search(_ASKS_BACKGROUND, words) or (is_short and re.search(_BACKGROUND, words)))


def coordinate_axis(name: str) -> str | None:
    words = words_of(name)
    return next((axis for axis, pattern in _AXES.items() if re.search(pattern, words)), None)


@lru_cache(maxsize=16_384)
def words_of(name: str) -> str:
    """“CustomerID (2)” is “customer id”."""
    original = re.sub(r" \(\d+\)$", "", unicodedata.normalize("NFC", name))
    spaced = re.sub(r"(?<=[a-z가-힣])(?=[A-Z])", " ", original)
    return " ".join(re.sub(r"[^\w#№°]|_", " ", spaced).lower().split())
