"""What a column means. It is decided once, in meaning/roles.py, and later stages only read it."""

from dataclasses import dataclass
from enum import StrEnum

from autok_gui import lexicon


class Role(StrEnum):
    COUNTER = "counter"  # numbers or ranks the rows
    IDENTIFIER = "identifier"  # the id or name of a thing, such as an order, a product or a city
    PERSON_NAME = "person_name"
    CONTACT = "contact"  # a phone, e-mail or street address, or a bank's account or card
    POSTCODE = "postcode"
    CODE = "code"  # numbers that stand for categories
    CATEGORY = "category"
    FLAG = "flag"  # yes or no
    OUTCOME = "outcome"  # churn, response or default, with two values
    ANSWER = "answer"  # on a scale, or ticked
    TEXT = "text"
    COMMENT = "comment"  # people's own words

    LATITUDE = "latitude"
    LONGITUDE = "longitude"

    EVENT_DATE = "event_date"  # when the row happened
    SIDE_DATE = "side_date"  # when it was shipped, due or changed
    LIFE_DATE = "life_date"  # when somebody was born, or joined
    CALENDAR_PART = "calendar_part"

    AMOUNT = "amount"  # money that adds up: sales, spending, gifts
    PRICE = "price"
    DISCOUNT = "discount"  # as money or as a rate
    SURCHARGE = "surcharge"  # tax, shipping or a tip
    REFUND = "refund"
    TARGET = "target"  # or a budget or forecast
    PAY = "pay"  # a salary or an income
    MONEY = "money"  # any other: a balance, a cost, a profit, an average sale
    QUANTITY = "quantity"
    MEASUREMENT = "measurement"
    SURVEY_WEIGHT = "survey_weight"

    PLATFORM = "platform"  # added to every response by a survey platform
    EARLIER_RESULT = "earlier_result"
    UNKNOWN = "unknown"


# What a label can be of, as concepts of the lexicon. Of two in one header, the earlier counts.
BUYERS = ("customer", "member", "user", "patient", "donor", "account", "student", "household")
PEOPLE = (*BUYERS, "employee", "respondent", "player", "person")
PLACES = ("country", "city", "region")
THINGS = (*PLACES, "product", "store", "company", "school", "team", "station", *PEOPLE, "order")

DATES = (Role.EVENT_DATE, Role.SIDE_DATE, Role.LIFE_DATE)
MONEY = (
    *(Role.AMOUNT, Role.PRICE, Role.DISCOUNT, Role.SURCHARGE, Role.REFUND, Role.TARGET),
    *(Role.PAY, Role.MONEY),
)
MEASURES = (*MONEY, Role.QUANTITY, Role.MEASUREMENT)


@dataclass(frozen=True)
class Meaning:
    role: Role = Role.UNKNOWN
    of: str = ""  # one of THINGS for a label, or a date's grain, such as "month"
    sure: float = 0.0  # from 0 to 1; one half is a toss-up with the next role
    evidence: tuple[str, ...] = ()  # what its values and the other columns show
    concepts: tuple[str, ...] = ()  # all that the header names

    def names(self, *concepts: str) -> bool:
        """Whether the header names one of these concepts of the lexicon."""
        return any(concept in self.concepts for concept in lexicon.known(concepts))

    @property
    def is_money(self) -> bool:
        return self.role in MONEY
