"""What the names of columns say about order lines and long tables, in English and Korean."""

import re
import unicodedata

ORDER = (
    r"\b(?:order|ord|invoice|inv|receipt|transaction|trans|txn|trx|booking|reservation|basket|cart"
    r"|ticket|bill|purchase|payment|sale|visit|po)(?: ?(?:id|no|nr|num|number|ref|code|key)| ?#|$)"
    r"|^(?:주문|거래|결제|구매|판매|승인|예약|접수) ?(?:번호|코드|id|no)|영수증|전표|송장|^주문$"
)
LINE = r"\b(?:row|line|index|unnamed|seq|serial)\b|^(?:no|nr|n|#)$|순번|연번|^번호$|일련"
AMOUNT = (
    r"\b(?:sales?|revenue|turnover|amount|amt|total|subtotal|spend|spent|paid|payment|gmv|net|gross"
    r"|charged?|billed|bill|donation|gift|fare|(?:order|line|purchase|basket|transaction) value)\b"
    r"|금액|매출|합계|총액|소계|(?:결제|구매|판매|주문|거래|이용|사용|청구|후원|기부)액|대금|요금"
    r"|공급가|진료비|[후기][원부]금"
)
PAID = r"\b(?:total|net|paid|final)\b|결제|합계|총|최종"  # among several amounts
MONEY = r"\b(?:value|cost|fee|usd|eur|gbp|krw)\b|비용|\b원$"
PRICE = (
    r"\b(?:price|unit (?:cost|amount|value)|each|per (?:unit|item))\b|unitprice|단가|가격|판매가"
)
QUANTITY = r"\b(?:quantity|qty|qnty|units|pieces|pcs|items|count)\b|수량|개수|갯수"
NOT_PAID = (
    r"\b(?:discount|tax|vat|shipping|freight|delivery|profit|margin|balance|points?|tip|refund\w*"
    r"|commission|coupon|limit|weight|list|cogs|rate|percent|pct)\b"
    r"|할인|세금|세액|부가세|배송|이익|마진|잔액|잔고|포인트|적립|쿠폰|수수료|원가|환불|한도|[율률]$"
)
SIDE_DATE = (
    r"\b(?:ship\w*|deliver\w*|due|birth\w*|dob|sign ?up|join\w*|regist\w*|expir\w*|updated?"
    r"|return\w*)\b|배송|출고|납기|생년|생일|가입|만료|수정|반품"
)
CATEGORY = (
    r"\b(?:type|category|class|segment|group|gender|sex|status|mode|method|channel|tier|grade|level"
    r"|age|region|city|state|country|zip|postal|postcode|address|manager|rep|since|rating|score)\b"
    r"|구분|유형|분류|성별|등급|상태|방법|수단|채널|연령|나이|지역|주소|우편|담당"
)
PERSONAL = r"\b(?:age|income|salary|wage)\b|나이|연령|소득|급여|연봉"
STATUS = r"\b(?:status|state)\b|상태"
INDICATOR = (
    r"\b(?:indicator|variable|measure|metric|series|attribute|parameter|statistic|question|subject"
    r"|element|feature|kpi|test|analyte)s?\b|지표|항목|변수|과목|문항"
)
LONG_VALUE = r"^(?:obs )?(?:value|val|result)$|^(?:값|수치|데이터|측정값)$"
CLOCK = (
    r"^(?:year|yr|quarter|month|week|wk|day|hour|hr|period|[연년]도?|분기|월|주차?|일차|시|시간대)$"
)
SALES = r"\b(?:sales?|revenue|turnover|amount)\b|매출|금액|판매"
TOTAL = r"\b(?:total|all|sum|overall)\b|(?:^|\s|[합총소])계(?:$|\s)|전체|총"

# What cells say.
NO_ONE = (
    r"^(?i:|-+|\?|0|-1|#?n/?a|nan|null|none|unknown|guest|anonymous|walk[- ]in|\(blank\)"
    r"|비회원|미상|없음|익명|게스트)$"
)
REVERSAL = (
    r"^(?:returns?|refunds?|credit (?:note|memo)|reversal|chargeback|반품|환불|(?:매출|승인)?취소)$"
)
UNDONE = (
    r"^(?:returned|refunded|cancell?ed|void(?:ed)?|(?:주문|결제) ?취소|(?:취소|반품|환불) ?완료)$"
)


def is_named(name: str, pattern: str) -> bool:
    return re.search(pattern, words_of(name)) is not None


def words_of(name: str) -> str:
    """“CustomerID”, “customer_id” and “Customer ID” are all “customer id”."""
    spaced = re.sub(r"(?<=[a-z가-힣])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.sub(r"[^\w#]|_", " ", spaced).lower().split())
