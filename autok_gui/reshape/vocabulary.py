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
RECEIVED = (  # against what is owed
    r"^(?:(?:amount|total) )?(?:paid|received|payments?|collected)(?: amount| received)?$"
    r"|^(?:수금|입금|회수|수납)(?:액|금액)?$"
)
# “Total cholesterol” and “Net weight” are no money, though “Total” and “Net total” are.
OF_ANYTHING = r"^(?:total|net|gross) (?!due|inc|ex|with|before|after)(?=\w)|(?<=\w) total$"
READING = (
    r"\b(?:(?:[mμunk]?g|[mμu]?mol|meq|m?i?u|cfu|[mμu]s) (?:[dm]?l|kg|cm|m3)|pp[mb]|mmhg|bpm|ph|ntu"
    r"|bmi|glucose|cholesterol|ha?emoglobin|hba1c|creatinine|systolic|diastolic|pulse|temperature"
    r"|humidity|conductivity|turbidity|absorbance|concentration)\b"
    r"|혈당|혈압|콜레스테롤|혈색소|맥박|체온|체중|온도|습도|농도|탁도|흡광도"
)
OWED = r"\b(?:due|owing|owed|outstanding|unpaid)\b|미수|미납"
SETTLED = r"\b(?:paid|payment|settled?|cleared)\b|결제|입금|정산"
MONEY = r"\b(?:value|cost|fee|usd|eur|gbp|krw)\b|비용|\b원$"
PRICE = (
    r"\b(?:price|unit (?:cost|amount|value)|each|per (?:unit|item))\b|unitprice|단가|가격|판매가"
)
ITEM_COST = r"^(?:item|product|line item) cost$"
QUANTITY = r"\b(?:quantity|qty|qnty|units|pieces|pcs|items|count)\b|수량|개수|갯수"
NOT_PAID = (
    r"\b(?:discount|tax|vat|shipping|freight|delivery|profit|margin|balance|points?|tip|refund\w*"
    r"|commission|coupon|limit|weight|list|cogs|rate|percent|pct)\b"
    r"|할인|세금|세액|부가세|배송|이익|마진|잔액|잔고|포인트|적립|쿠폰|수수료|원가|환불|한도|[율률]$"
)
DISCOUNT = r"\b(?:discounts?|disc|rebates?|coupon|markdown)\b|할인|쿠폰|에누리"
REFUND = r"\b(?:refund\w*|return(?:s|ed)?)\b|환불|반품|취소"
NO_SUM = r"\b(?:id|no|code|days?|fee|tax|shipping|after|before|discounted)\b"
NO_SUM += "|번호|코드|배송|할인 ?[가후전]"
RATE = r"\b(?:rate|percent|percentage|pct|perc)\b|[율률]$"
GROSS = r"\b(?:gross|subtotal|sub total|list|before)\b|정가|소계|할인 ?전"
NET = r"\b(?:net|after)\b|순매출|실결제|최종"
SIDE_DATE = (
    r"\b(?:ship\w*|deliver\w*|due|birth\w*|dob|sign ?up|join\w*|regist\w*|expir\w*|updated?"
    r"|return\w*)\b|배송|출고|납기|생년|생일|가입|만료|수정|반품"
)
CATEGORY = (
    r"\b(?:type|category|class|segment|group|gender|sex|status|mode|method|channel|tier|grade|level"
    r"|age|region|city|state|country|zip|postal|postcode|address|manager|rep|since|rating|score"
    r"|ratio|rate)\b|비율|구분|유형|분류|성별|등급|상태|방법|수단|채널|연령|나이|지역|주소|우편|담당"
)
PERSONAL = (
    r"\b(?:age|income|salary|wages?|(?:base|basic|gross|net) pay|overtime)\b"
    r"|나이|연령|소득|급여|연봉|기본급|수당|근로|근무 ?시간"
)
OF_WHOLE_ORDER = r"\b(?:order|invoice|receipt|basket|grand) (?:sub)?total\b|^총 ?(?:주문|결제)"
CURRENCY = r"\b(?:currency|ccy|curr)\b|통화|화폐"
CONVERTED = (
    r"\b(?:usd|eur|gbp|krw|jpy|cny|cad|aud|chf|inr|dollars|euros|converted"
    r"|(?:base|home|reporting) (?:currency|ccy))\b|환산|원화"
)
FAMILY_NAME = r"\b(?:(?:last|family) ?name|surname|lname)\b|^성$"
GIVEN_NAME = r"\b(?:(?:first|given) ?name|forename|fname)\b|^이름$"
MONTH, DAY = r"\b(?:month|mon|mm)$|^월$", r"\b(?:day|dd)$|^일$"
STATUS = r"\b(?:status|state)\b|상태"
ATTENDANCE = r"\b(?:attendance|attended|present)\b|출결|출석"
STATUS_OF_SALE = (  # and not of a warranty, a membership or a test
    r"^(?:(?:order|payment|transaction|charge|financial|invoice|booking|sales?|purchase) )?"
    r"(?:status|state|result)$|^(?:주문|결제|거래|처리|승인|예약|진행)? ?(?:상태|결과|구분)$"
)
UNDONE_FLAG = (
    r"^(?:is |was |order )?(?:cancell?ed|cancel|void(?:ed)?|refunded|returned|failed)"
    r"(?: (?:flag|yn|y n))?$|^(?:주문|결제)? ?(?:취소|환불|반품) ?(?:여부|유무|yn)?$"
)
INDICATOR = (
    r"\b(?:indicator|variable|measure|metric|series|attribute|parameter|statistic|question|subject"
    r"|element|feature|kpi|test|analyte)s?\b|지표|항목|변수|과목|문항"
)
LONG_VALUE = r"^(?:obs )?(?:value|val|result)$|^(?:값|수치|데이터|측정값)$"
YEAR = r"^(?:19|20)[0-9]{2}(?: ?년| yr[0-9]{4}| [pe])?$"
PART_OF_YEAR = r"\b(?:month|mon|quarter|qtr)\b|월$|분기$"
FLOW = r"\b(?:sales?|revenue|turnover|amount|spend|spent|quantity|qty|units)\b|매출|금액|판매|수량"
LAST_SEEN = (
    r"\b(?:last|latest|recent) (?:order|purchase|visit|login|log in|seen|activ\w+|gift|donation)"
    r"|(?:최근|마지막|최종) ?(?:구매|주문|방문|접속|이용|결제|로그인)"
)
SAMPLE = r"^(?:sample|subject|patient|participant|시료|샘플|검체) ?\w?[0-9]+$"
TEST_RESPONSES = ("Survey Preview", "Survey Test", "Spam")  # as Qualtrics marks them
OF_A_SAMPLE = r"\b(?:samples?|specimen|well)\b|시료|검체|샘플"
MONITORED = (
    r"\b(?:machine|device|sensor|station|site|batch|plot|animal|cow|player|athlete|subject)s?\b"
    r"|설비|장비|센서|측정소|선수|개체"
)
SIDE_VALUE = (
    r"\b(?:rank|ranking|percentile|std err|standard error)\b|석차|등수|순위|백분위|표준 ?오차"
    r"|^(?:out of|(?:points|marks) possible|max(?:imum)? (?:marks?|score|points)|만점|배점)$"
)
CLOCK = (
    r"^(?:year|yr|quarter|month|week|wk|day|hour|hr|period|[연년]도?|분기|월|주차?|일차|시|시간대)$"
)
USAGE = r"\b(?:usage|consumption|kwh)\b|사용량|소비량"
METER = r"\b(?:meter|read|readings?)\b|지침|검침"
SO_FAR = r"^total \w+|\b(?:lifetime|annual|yearly|ytd|to date|spent|credit|loan)\b|누적|연간|대출"
SALES = r"\b(?:sales?|revenue|turnover|amount)\b|매출|금액|판매"
PLANNED = r"\b(?:budget|target|plan|planned|forecast|goal|quota)\b|예산|목표|계획|예상"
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
# Read only in a column of statuses: a product may be called “Failed Haiku”.
FELL_THROUGH = (
    r"\b(?:cancell?ed|void(?:ed)?|refunded|returned|failed|declined|denied|rejected|abandoned)\b"
    r"|취소|실패|거절|(?:반품|환불) ?(?:완료|처리)"
)
STILL_STANDS = (
    r"\b(?:not|no|non|part\w*|request\w*)\b|부분|철회|거부|불가|없음|아님|미취소|요청|신청"
)
SALE = r"^(?:(?:sales? )?invoice|sales?(?: receipt)?|매출|청구|판매)$"
NO_SALE = r"^(?:(?:customer )?payments?(?: received)?|estimate|quote|입금|수금|견적)$"
A_CURRENCY = (
    r"^(?:[a-z]{3}|\w{0,2}[$€£¥₩₹]|[원엔]화?)$|(?:dollar|euro|pound|yen|won|yuan|달러|유로|위안)s?$"
)
LAB_BLANK = (
    r"^(?:(?:method|field|lab|reagent|trip) )?(?:blank|blk|ntc|공시료|바탕 ?시료|블랭크)"
    r" ?\w?[0-9]*$"
)
LAB_CHECK = (
    r"^(?:qc|std|standard|cal|calibrator|calibration|[ci]c[vb]|lcs|crm|표준(?:용액|물질|시료)?)"
    r"(?:[0-9]+\w*)?(?: |$)"
)
YES = r"^(?:y|yes|true|t|1|1\.0|o|예|네|여|유|취소|환불|반품)$"


def is_named(name: str, pattern: str) -> bool:
    return re.search(pattern, words_of(name)) is not None


def words_of(name: str) -> str:
    """“CustomerID”, “customer_id” and “Customer ID” are all “customer id”."""
    spaced = re.sub(r"(?<=[a-z가-힣])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.sub(r"[^\w#]|_", " ", spaced).lower().split())
