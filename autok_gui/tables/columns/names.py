"""What a column's name suggests that it holds, in English, Korean and a few other languages."""

import re
import unicodedata
from enum import Enum, auto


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
_CODE = r"\b(?:code|cd)$|코드"
_CLASS = (
    r"\b(?:type|category|class|cluster|segment|group|label|gender|sex|region|status|species"
    r"|district|department|dept|branch|channel)$|^(?:store|shop|country|state|customer|account)$"
    r"|^invoice$|구분|유형|분류|성별|지역$|군집|그룹|클러스터"
)
_MEASURE = (
    r"\b(?:age|price|cost|sales|revenue|income|salary|spend|spent|profit|balance|value|weight"
    r"|height|length|width|depth|mass|size|area|volume|distance|duration|speed|score|points"
    r"|quantity|qty|population|visits|orders|units|budget|gdp|cap|assets|bytes|views|dose"
    r"|temperature|temp|calories|kcal|steps|hours|minutes|years|kg|g|cm|mm|km|usd|eur|krw)\b"
    r"|나이|연령|매출|가격|소득|급여|연봉|무게|^키|신장|체중|면적|거리|인구|예산|자산|이익|\b원$"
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


def hint(name: str) -> Hint | None:
    original = re.sub(r" \(\d+\)$", "", unicodedata.normalize("NFC", name))
    spaced = re.sub(r"(?<=[a-z가-힣])(?=[A-Z])", " ", original)
    words = " ".join(re.sub(r"[^\w#№°]|_", " ", spaced).lower().split())
    return next((found for found, pattern in _PATTERNS if re.search(pattern, words)), None)
