"""What to call the things that are grouped."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from autok_gui.notices import Message, counted, message
from autok_gui.reshape.vocabulary import CATEGORY, FAMILY_NAME, GIVEN_NAME, ORDER, is_named


@dataclass(frozen=True, eq=False)
class Noun:
    one: Message  # "a customer"
    plural: Message  # "customers"
    count: Callable[[int], Message]  # "793 customers"

    @property
    def buys(self) -> bool:
        return self in _BUYERS

    @property
    def may_be_people(self) -> bool:
        return self is EMPLOYEES or self not in _OTHERS

    @property
    def heading(self) -> str:
        plural = str(self.plural)
        return plural[:1].upper() + plural[1:]


ROWS = Noun(
    message("one.row", "a row"),
    message("plural.row", "rows"),
    lambda n: counted("count.row", "{n} row", "{n} rows", n),
)
ORDERS = Noun(
    message("one.order", "an order"),
    message("plural.order", "orders"),
    lambda n: counted("count.order", "{n} order", "{n} orders", n),
)
CUSTOMERS = Noun(
    message("one.customer", "a customer"),
    message("plural.customer", "customers"),
    lambda n: counted("count.customer", "{n} customer", "{n} customers", n),
)
MEMBERS = Noun(
    message("one.member", "a member"),
    message("plural.member", "members"),
    lambda n: counted("count.member", "{n} member", "{n} members", n),
)
USERS = Noun(
    message("one.user", "a user"),
    message("plural.user", "users"),
    lambda n: counted("count.user", "{n} user", "{n} users", n),
)
PATIENTS = Noun(
    message("one.patient", "a patient"),
    message("plural.patient", "patients"),
    lambda n: counted("count.patient", "{n} patient", "{n} patients", n),
)
DONORS = Noun(
    message("one.donor", "a donor"),
    message("plural.donor", "donors"),
    lambda n: counted("count.donor", "{n} donor", "{n} donors", n),
)
ACCOUNTS = Noun(
    message("one.account", "an account"),
    message("plural.account", "accounts"),
    lambda n: counted("count.account", "{n} account", "{n} accounts", n),
)
STUDENTS = Noun(
    message("one.student", "a student"),
    message("plural.student", "students"),
    lambda n: counted("count.student", "{n} student", "{n} students", n),
)
HOUSEHOLDS = Noun(
    message("one.household", "a household"),
    message("plural.household", "households"),
    lambda n: counted("count.household", "{n} household", "{n} households", n),
)
EMPLOYEES = Noun(
    message("one.employee", "an employee"),
    message("plural.employee", "employees"),
    lambda n: counted("count.employee", "{n} employee", "{n} employees", n),
)
PEOPLE = Noun(
    message("one.person", "a person"),
    message("plural.person", "people"),
    lambda n: counted("count.person", "{n} person", "{n} people", n),
)
PRODUCTS = Noun(
    message("one.product", "a product"),
    message("plural.product", "products"),
    lambda n: counted("count.product", "{n} product", "{n} products", n),
)
STORES = Noun(
    message("one.store", "a store"),
    message("plural.store", "stores"),
    lambda n: counted("count.store", "{n} store", "{n} stores", n),
)
COMPANIES = Noun(
    message("one.company", "a company"),
    message("plural.company", "companies"),
    lambda n: counted("count.company", "{n} company", "{n} companies", n),
)
COUNTRIES = Noun(
    message("one.country", "a country"),
    message("plural.country", "countries"),
    lambda n: counted("count.country", "{n} country", "{n} countries", n),
)
CITIES = Noun(
    message("one.city", "a city"),
    message("plural.city", "cities"),
    lambda n: counted("count.city", "{n} city", "{n} cities", n),
)
REGIONS = Noun(
    message("one.region", "a region"),
    message("plural.region", "regions"),
    lambda n: counted("count.region", "{n} region", "{n} regions", n),
)

_BUYERS = {
    CUSTOMERS: (
        r"\b(?:cust|customer|client|buyer|shopper|purchaser|consumer|guest|payer)s?(?:id|no|\b)"
        r"|\b(?:patron|passenger|e ?mail|sold to|bill to)\b|고객|구매자|주문자|거래처|손님|이메일"
    ),
    MEMBERS: r"\b(?:member|membership|subscriber|loyalty|mbr)(?:id|no|\b)|회원|멤버|가입자",
    USERS: r"\b(?:user|visitor|player)(?:id|name|\b)|사용자|이용자|유저",
    PATIENTS: r"\bpatient(?:id|\b)|\b(?:mrn|chart (?:no|number|id))\b|환자|차트 ?번호",
    DONORS: r"\b(?:donor|supporter|constituent)(?:id|\b)|후원자|기부자",
    ACCOUNTS: r"\b(?:account|acct|cardholder|card (?:id|no|number))\b|계좌|계정|카드 ?번호",
    STUDENTS: r"\b(?:student|pupil)(?:id|\b)|학생|학번|수강생",
    HOUSEHOLDS: r"\bhousehold\b|가구 ?(?:번호|id)",
}
_OTHERS = {
    EMPLOYEES: r"\b(?:employee|emp|staff|salesperson|cashier)(?:id|\b)|직원|사원|사번",
    PRODUCTS: (
        r"\b(?:product|prod|item|sku|article|stock code|upc|ean|isbn)(?:id|\b)"
        r"|상품|제품|품목|품번|품명|메뉴"
    ),
    STORES: r"\b(?:store|shop|branch|outlet)(?:id|\b)|매장|지점|점포|가맹점",
    COMPANIES: r"\b(?:company|firm|supplier|vendor|merchant|seller)\b|회사|기업|업체",
    COUNTRIES: r"\b(?:country|nation|economy)\b|^entity$|국가|나라",
    CITIES: r"\b(?:city|town)\b|도시",
    REGIONS: (
        r"\b(?:region|state|province|district|county|area)\b"
        r"|지역|시도|시군구|행정구역|자치구"
    ),
}
_PLACES = (COUNTRIES, CITIES, REGIONS)


def named_noun(name: str) -> Noun | None:
    """The kind of thing that a column of this name lists. “Customer type” lists no customers."""
    if is_named(name, ORDER):
        return ORDERS
    found = [noun for noun, pattern in (_BUYERS | _OTHERS).items() if is_named(name, pattern)]
    if is_named(name, CATEGORY):
        found = [noun for noun in found if noun in _PLACES]
    return found[0] if found else None


def names_buyer(name: str) -> bool:
    return named_noun(name) in _BUYERS


def names_place(name: str) -> bool:
    return named_noun(name) in _PLACES


def noun_for(title: str) -> Noun:
    """For units that are the values of a column."""
    if noun := named_noun(title):
        return noun
    if is_named(title, f"{FAMILY_NAME}|{GIVEN_NAME}"):
        return PEOPLE
    return Noun(
        message("one.value", "a value of “{column}”", column=title),
        message("plural.value", "“{column}” values", column=title),
        partial(_count_values, title),
    )


def _count_values(title: str, n: int) -> Message:
    return counted("count.value", "{n} “{column}” value", "{n} “{column}” values", n, column=title)
