# ruff: noqa: E501
import pytest

from autok_gui.tables.columns.scales import find_order

# Each scale from low to high, with what it rates and its neutral point.
SCALES = [
    ("agreement", 3, "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree"),
    ("agreement", 3.5, "STRONGLY DISAGREE|DISAGREE|SLIGHTLY DISAGREE|SLIGHTLY AGREE|AGREE|STRONGLY AGREE"),
    ("agreement", 3, "Disagree strongly|Disagree a little|Undecided|Agree a little|Agree strongly"),
    ("agreement", 2.5, "Definitely disagree|Tend to disagree|Tend to agree|Definitely agree"),
    ("agreement", 3, "1 - Strongly disagree|2 - Disagree|3 - Neutral|4 - Agree|5 - Strongly agree"),
    ("agreement", 2, "Disagree (3)|Neutral (2)|Agree (1)"),
    ("agreement", 2.5, "I don't agree at all|I don't agree|I agree|I completely agree"),
    ("agreement", 2.5, "strongly_disagree|disagree|agree|strongly_agree"),
    ("agreement", 3, "Very inaccurate|Moderately inaccurate|Neither|Moderately accurate|Very accurate"),
    ("agreement", None, "Not at all like me|A little like me|Somewhat like me|Mostly like me|Very much like me"),
    ("satisfaction", 3, "Extremely dissatisfied|Somewhat dissatisfied|Neutral|Somewhat satisfied|Extremely satisfied"),
    ("satisfaction", 2, "😞 Unhappy|😐 OK|🙂 Happy|😀 Very happy"),
    ("importance", None, "Not at all important|Slightly important|Moderately important|Very important|Extremely important"),
    ("importance", None, "Not important|Nice to have|Important|Essential"),
    ("likelihood", 2.5, "Not at all likely|Not so likely|Somewhat likely|Very likely|Extremely likely"),
    ("likelihood", 2.5, "Very unlikely|Unlikely|Likely|Very likely"),
    ("certainty", 3, "Definitely not|Probably not|Might or might not|Probably yes|Definitely yes"),
    ("certainty", 2, "No|Maybe|Yes"),
    ("rating", 3, "Definitely would not buy|Probably would not buy|Might or might not buy|Probably would buy|Definitely would buy"),
    ("favourability", 3, "Very unfavorably|Somewhat unfavorably|Neither favorably nor unfavorably (neutral)|Somewhat favorably|Very favorably"),
    ("favourability", 3, "Dislike a great deal|Dislike somewhat|Neither like nor dislike|Like somewhat|Like a great deal"),
    ("favourability", 3, "Hate it|Dislike it|Neutral|Like it|Love it"),
    ("support", 2.5, "Strongly oppose|Somewhat oppose|Somewhat support|Strongly support"),
    ("quality", 2.5, "Poor|Fair|Good|Very good|Excellent"),
    ("quality", 3, "Terrible|Poor|Average|Good|Excellent"),
    ("quality", 3, "Very bad|Bad|Fair|Good|Very good"),
    ("ease", 3, "Very difficult|Difficult|Neutral|Easy|Very easy"),
    ("change", 3, "Much worse|Somewhat worse|About the same|Somewhat better|Much better"),
    ("rating", None, "Not at all interested|Slightly interested|Interested|Very interested"),
    ("rating", 2.5, "Very uncomfortable|Uncomfortable|Comfortable|Very comfortable"),
    ("rating", 2.5, "Very unfamiliar|Unfamiliar|Familiar|Very familiar"),
    ("rating", 3, "Very liberal|Liberal|Moderate|Conservative|Very conservative"),
    ("rating", None, "F|D|C|B|A"),
    ("rating", None, "C|B-|B|B+|A-|A|A+"),
    ("rating", None, "C0|C+|B0|B+|A0|A+"),
    ("frequency", None, "Never|Rarely|Sometimes|Often|Always"),
    ("frequency", None, "Never|Almost never|Occasionally|Fairly often|Very often|Almost always"),
    ("frequency", None, "Never|Sometimes|About half the time|Most of the time|Always"),
    ("frequency", None, "Not at all|Several days|More than half the days|Nearly every day"),
    ("frequency", None, "Never|Less than once a month|Once a month|2-3 times a month|Once a week|A few times a week|Almost every day|Daily|Twice daily"),
    ("frequency", None, "Never|Less often|Yearly|Every 2-3 months|Monthly|Every other week|Weekly|2-3 days a week|Every day"),
    ("amount", None, "None at all|A little|A moderate amount|A lot|A great deal"),
    ("amount", None, "Not at all|A little bit|Moderately|Quite a bit|Extremely"),
    ("severity", None, "None|Mild|Moderate|Severe"),
    ("rating", None, "To a very small extent|To a small extent|Somewhat|To a large extent"),
    ("rating", None, "★|★★|★★★"), ("agreement", 3, "SD|D|N|A|SA"),
    ("agreement", 2, "1점(아니다)|2점(보통)|3점(그렇다)"),
    ("range", None, "Within the last week|1-4 weeks ago|1-6 months ago|Over a year ago"),
    ("balance", 2, "Too little|About right|Too much"),
    ("expectation", 2, "Below expectations|Meets expectations|Exceeds expectations"),
    ("level", None, "Low risk|Medium risk|High risk"),
    ("size", None, "S|M|L|XL"),
    ("skill", None, "Beginner|Intermediate|Advanced|Expert"),
    ("education", None, "Less than high school degree|High school degree|Some college or Associate degree|Bachelor degree|Graduate degree"),
    ("range", None, "18-29|30-44|45-60|> 60"),
    ("range", None, "Under 18|18 to 24|25 to 34|65+"),
    ("range", None, "$0 - $24,999|$25,000 - $49,999|$100,000 - $149,999|$150,000+"),
    ("range", None, "Less than £20k|£20-40k|£40k-£100k|£100k or more"),
    ("range", None, "Less than 6 months|6-12 months|1-2 years|More than 5 years"),
    ("range", None, "None|1|2-3|4 or more"),
    ("agreement", 3, "전혀 그렇지 않다|그렇지 않다|보통이다|그렇다|매우 그렇다"),
    ("agreement", 2.5, "① 전혀 아니다|② 아닌 편이다|③ 그런 편이다|④ 매우 그렇다"),
    ("agreement", 4, "매우 그렇지 않다|그렇지 않다|약간 그렇지 않다|보통|약간 그렇다|그렇다|매우 그렇다"),
    ("agreement", 2.5, "전혀 동의하지 않음|별로 동의하지 않음|대체로 동의함|매우 동의함"),
    ("satisfaction", 3, "매우 불만족|불만족|보통|만족|매우만족"),
    ("satisfaction", 3, "1. 매우 불만|2. 다소 불만|3. 그저 그렇다|4. 다소 만족|5. 매우 만족"),
    ("importance", 3, "전혀 중요하지 않다|중요하지 않다|보통|중요하다|매우 중요하다"),
    ("support", 2.5, "적극 반대|반대|찬성|적극 찬성"),
    ("quality", 3, "매우 나쁨|나쁨|보통|좋음|매우 좋음"),
    ("quality", 2, "미흡|보통|양호|우수"),
    ("amount", 3, "매우 낮다|낮다|보통|높다|매우 높다"),
    ("ease", 3, "매우 어렵다|어려운 편이다|보통이다|쉬운 편이다|매우 쉽다"),
    ("ease", 3, "매우 불편하다|불편하다|보통|편리하다|매우 편리하다"),
    ("rating", 3, "전혀 도움이 되지 않는다|도움이 되지 않는다|보통|도움이 된다|매우 도움이 된다"),
    ("rating", 2.5, "전혀 없다|별로 없다|약간 있다|매우 있다"),
    ("rating", 3, "매우 불친절|불친절|보통|친절|매우 친절"),
    ("rating", 2.5, "전혀 안전하지 않다|안전하지 않다|안전하다|매우 안전하다"),
    ("frequency", None, "전혀 하지 않는다|거의 하지 않는다|가끔 한다|자주 한다|항상 한다"),
    ("frequency", None, "전혀 없음|드물게|가끔|자주|항상"),
    ("frequency", None, "이용하지 않음|2~3개월에 한 번|월 1회|월 2~3회|주 1회|주 2~3일|거의 매일|하루에 여러 번"),
    ("range", None, "10대|20대|30대|50대 이상"),
    ("range", None, "200만원 미만|200~300만원|300만원 이상 500만원 미만|5천만~1억원|1억원 이상"),
    ("range", None, "6개월 미만|6개월~1년|1~3년|3년 이상"),
    ("education", None, "중졸 이하|고졸|전문대졸|대졸|대학원 이상"),
    ("level", None, "하|중|상"),
]  # fmt: skip


@pytest.mark.parametrize(("scale", "middle", "answers"), SCALES)
def test_answers_fall_into_order(scale, middle, answers):
    levels = tuple(answers.split("|"))
    order = find_order(dict.fromkeys(sorted(levels), 10))
    assert (order.levels, order.scale, order.middle) == (levels, scale, middle)


@pytest.mark.parametrize(
    "other",
    ["Don’t know", "Not sure", "N/A", "Prefer not to say", "Unfamiliar (N/A)", "9 - No opinion"],
)
def test_no_answer_is_no_level(other):
    order = find_order(dict.fromkeys(["Agree", other, "Disagree", "Neutral"], 10))
    assert order.levels == ("Disagree", "Neutral", "Agree")


@pytest.mark.parametrize("other", ["잘 모르겠다", "해당 없음", "모름/무응답", "이용 경험 없음"])
def test_no_answer_is_no_level_in_korean(other):
    order = find_order(dict.fromkeys(["만족", other, "불만족", "보통"], 10))
    assert order.levels == ("불만족", "보통", "만족")


@pytest.mark.parametrize(
    "answers",
    [
        "North|South|East", "Yes|No|Don't know", "1. Seoul|2. Busan|3. Daegu", "2-1|0-3|1-1|1-4",
        "Good Hope|Fair Oaks|Newport", "2019-2020|2020-2021|2021-2022", "A|B|C", "Male|Female|Other",
        "Single|Married|Not married|Divorced", "First Class|Second Class|Same Day|Standard Class",
        "Room 1-2|Hall|Kitchen", "서울|서산|서천", "부산|부천|부여|부안", "남성|여성|기타",
        "사무직|생산직|무직", "Active|Inactive|Pending", "Yes|No|No internet service",
        "Month-to-month|One year|Two year", "Full time|Part time|Not working",
    ],
)  # fmt: skip
def test_categories_have_no_order(answers):
    assert find_order(dict.fromkeys(answers.split("|"), 10)) is None


def test_a_rare_typo_does_not_undo_a_scale():
    counts = {"Never": 50, "Sometimes": 50, "Always": 50}
    assert find_order({**counts, "Somtimes": 1}).levels == tuple(counts)
    assert find_order({**counts, "By bus": 40}) is None


def test_a_files_codes_order_words_that_are_not_known():
    codes = {"Very poor": 1, "Meh": 2, "Decent": 3, "Very good": 4}
    assert find_order(dict.fromkeys(codes, 5), codes).levels == tuple(codes)


def test_circled_numbers_have_an_order():
    assert find_order(dict.fromkeys("③①④②", 5)).levels == tuple("①②③④")


@pytest.mark.parametrize("answers", ["A|B|C|D", "A|B|C|D|E|F", "A+|A-|B+|B-|AB+|O+|O-"])
def test_classes_and_blood_types_are_no_grades(answers):
    assert find_order(dict.fromkeys(answers.split("|"), 10)) is None
