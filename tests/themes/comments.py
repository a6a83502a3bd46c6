"""Invented comments on six topics, in English and in Korean."""

import numpy as np

ENGLISH = {
    "delivery": (
        ["the delivery", "my parcel delivery", "the courier delivery", "delivery of the parcel"],
        ["was late", "took two weeks", "arrived very late", "was delayed again"],
    ),
    "price": (
        ["the price", "your monthly price", "the subscription price", "this price"],
        ["is too expensive", "keeps rising", "is expensive for a student", "went up again"],
    ),
    "staff": (
        ["the staff", "your shop staff", "staff at the counter", "all the staff"],
        ["were friendly", "were polite and friendly", "smiled a lot", "were welcoming"],
    ),
    "app": (
        ["the app", "your mobile app", "the login on the app", "the new app"],
        ["crashes on start", "freezes and crashes", "logs me out", "crashes after the update"],
    ),
    "refund": (
        ["my refund", "the refund you promised", "a refund for the return", "the full refund"],
        ["has not reached my bank", "is still pending", "is missing from my bank", "never came"],
    ),
    "coffee": (
        ["the coffee", "your filter coffee", "the iced coffee", "my morning coffee"],
        ["tastes bitter", "tastes burnt", "was cold and bitter", "is watery"],
    ),
}
KOREAN = {
    "배송": (
        ["배송이", "배송은", "배송도", "택배 배송이"],
        ["늦었어요", "일주일 걸렸어요", "지연됐어요"],
    ),
    "가격": (["가격이", "가격은", "가격도", "구독 가격이"], ["비싸요", "올랐어요", "부담스러워요"]),
    "직원": (
        ["직원이", "직원은", "직원들이", "매장 직원이"],
        ["친절해요", "상냥해요", "웃어 줬어요"],
    ),
    "주차": (["주차가", "주차는", "주차도", "지하 주차가"], ["힘들어요", "복잡해요", "어려워요"]),
    "커피": (["커피가", "커피는", "커피도", "아이스 커피가"], ["써요", "식었어요", "밍밍해요"]),
}
_OPENINGS = {
    "en": ["", "Honestly ", "I think ", "Well, ", "For me "],
    "ko": ["", "정말 ", "그냥 ", "좀 "],
}


def comments(count=300, topics=ENGLISH, seed=0):
    """The texts, and the topic of each."""
    rng, openings = np.random.default_rng(seed), _OPENINGS["ko" if topics is KOREAN else "en"]
    about = [str(each) for each in rng.choice([*topics], count)]
    parts = ((rng.choice(openings), *map(rng.choice, topics[topic])) for topic in about)
    return ["{}{} {}.".format(*each) for each in parts], about
