"""Which values may be printed, whatever their header."""

import pytest

from autok_gui.insight.privacy import are_safe

PEOPLE = [
    "Ngozi Adeyemi|Siobhan Ruane|Tuan Pham|Zdenek Hruby",
    "Lindqvist, Ebba|Mwangi, Kamau|Raman, Kavya",
    "ngozi adeyemi|tuan pham|zdenek hruby",
    "NGOZI ADEYEMI|TUAN PHAM|ZDENEK HRUBY",
    "Bill Cook|Rose Hill|Mark Baker|Grace Young",
    "Ngozi|Siobhan|Tuan|Zdenek",
    "Ana Ruiz (Sales)|Piet de Wit (Legal)|Unassigned",
    "J. Okoro|M. Lindt|P. Raman",
    "김민수|탁재훈|선우진|표예림",
    "박지영 과장|오세훈 대리|한가람 사원",
    "남궁민|제갈현우|편지훈|어윤서",
    "영업팀 김민수|총무팀 박지영|법무팀 오세훈",
    "North - Ngozi Adeyemi|South - Tuan Pham",
    "민수|지영|서연|준호",
    "jsmith|mgarcia|annlee",
    "Ольга|Иван|Наталья",
    "김*수|이*희|박*진",
    "王伟|李娜|张敏",
    "佐藤 花子|鈴木 一郎|高橋 健",
    "Smith J.|Brown K.|Green T.",
    "Pugh R|Baker L|Mwangi K",
    "김 민준|이 서연|박 지호",
    "김과장|이대리|박팀장",
    "राहुल शर्मा|प्रिया वर्मा|अमित सिंह",
    "สมชาย ใจดี|สุดา รักไทย|วิชัย มั่นคง",
]
CONTACTS = [
    "GB29 NWBK 6016 1331 9268 19|GB33 BUKB 2020 1555 5555 55",
    "110-234-567890|352-0912-4431-13",
    "14 Larch Road, Ely|2 Mill Close|77 Orchard Way",
    "Lindenstraße 4|Am Markt 12|Birkenweg 7",
    "Lindenallee 12|An der Mühle 7|Hoher Damm 9",
    "서울시 마포구 월드컵로 12|부산시 해운대구 우동 1408-5|경기도 성남시 판교역로 235",
    "대전 유성구 봉명동 55|제주시 애월읍 하귀리 7",
    "M20481|M33907|M10292",
    "ann@example.org|bo@example.org",
]
THINGS = {
    "Zq": [
        "Home Office|Corporate|Consumer",
        "Black|White|Brown|Green",
        "Ward A|Ward B|Hall C",
        "Plan A|Vitamin C|A little",
        "1. 온라인 쇼핑몰|2. 오프라인 매장",
        "Adelie|Gentoo|Chinstrap",
        "Casado|Soltero|En union libre",
        "Jordan|Chad|Georgia|France",
        "$0 - $24,999|$25,000 - $49,999|2019-2020|1000-2000",
        "정규직|계약직|인턴",
        "고양이|토끼|햄스터",
        "고소득|중소득|저소득",
        "온라인|오프라인",
        "자영업|회사원|공무원|전문직|주부",
        "강원도|경기도|서울특별시|제주도",
        "아메리카노|카페라떼|녹차|유자차",
    ],
    "Customer city": ["San Jose|Santa Ana|Florence|Charlotte"],
    "Product name": ["Earl Grey|Victoria Sponge|Charlotte Royale"],
    "Patient": ["Inpatient|Outpatient"],
    "종류": ["고양이|강아지|햄스터"],
    "고객": ["신규|기존|휴면"],
    "Which pilot flew best?": ["Han|Wedge|I have not seen it"],
}


@pytest.mark.parametrize(
    "header", ["Zq", "Masseur", "Store manager", "기부자", "Betreuer", "Produktmanager"]
)
@pytest.mark.parametrize("values", PEOPLE + CONTACTS)
def test_people_and_their_details_are_withheld_under_any_header(header, values):
    assert not are_safe(header, tuple(values.split("|")))


@pytest.mark.parametrize(("header", "values"), [(h, v) for h in THINGS for v in THINGS[h]])
def test_products_places_and_answers_are_named(header, values):
    assert are_safe(header, tuple(values.split("|")))


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Doctor", "Smith|Baker|Cook"),
        ("Masseur", "Xolisa|Tafari"),
        ("담당자", "민수|지영|서연"),
        ("Rep / Region", "Tuan Pham (North)|Ana Ruiz (South)"),
    ],
)
def test_the_header_settles_what_the_values_leave_open(header, values):
    assert not are_safe(header, tuple(values.split("|")))


@pytest.mark.parametrize(
    "names", ["タナカ タロウ|スズキ ハナコ|サトウ ケン|ヤマダ ユキ", "김훈|이준|박솔|최민"]
)
def test_katakana_and_short_korean_names_are_withheld(names):
    assert not are_safe("Column 3", tuple(names.split("|")))
