"""Slides that start from the user's own presentation."""

import zipfile

import pptx
import pytest
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import CONTENT_TYPE

from autok_gui.cli.main import main
from autok_gui.notices import UserError
from autok_gui.report.slides.template import check_template


@pytest.fixture(scope="module")
def iris(analysed, kmeans):
    return analysed("iris", kmeans(k_min=3, k_max=3))


@pytest.fixture
def company(tmp_path):
    """A 4:3 presentation with layouts named in another language, and a sample slide."""
    deck = pptx.Presentation()
    for number, layout in enumerate(deck.slide_layouts):
        layout.name = f"Vorlage {number}"
    sample = deck.slides.add_slide(deck.slide_layouts[1])
    sample.shapes.title.text = sample.notes_slide.notes_text_frame.text = "Confidential sample"
    deck.save(tmp_path / "company.pptx")
    return tmp_path / "company.pptx"


def test_its_layouts_size_and_fonts_are_used_and_its_slides_dropped(iris, written, company):
    path = written(iris, ".pptx", template=company)
    deck = pptx.Presentation(path)
    assert deck.slide_width * 3 == deck.slide_height * 4
    assert [slide.slide_layout.name for slide in deck.slides][:2] == ["Vorlage 0", "Vorlage 1"]
    with zipfile.ZipFile(path) as parts:
        assert not any(b"Confidential" in parts.read(name) for name in parts.namelist())
    for slide in deck.slides:
        assert not slide.element.xpath(".//a:latin")
        held = {each.placeholder_format.type: each.text for each in slide.placeholders}
        assert PP_PLACEHOLDER.SLIDE_NUMBER in held and all(held.values())
        assert len({shape.shape_id for shape in slide.shapes}) == len(slide.shapes)
        for shape in slide.shapes:
            assert shape.left + shape.width <= deck.slide_width
            assert shape.top + shape.height <= deck.slide_height


def test_a_potx_becomes_a_presentation(iris, written, company, tmp_path):
    types = CONTENT_TYPE.PML_PRESENTATION_MAIN.encode(), CONTENT_TYPE.PML_TEMPLATE_MAIN.encode()
    with zipfile.ZipFile(company) as source, zipfile.ZipFile(tmp_path / "c.potx", "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(*types))
    deck = pptx.Presentation(written(iris, ".pptx", template=tmp_path / "c.potx"))
    assert deck.slides[0].slide_layout.name == "Vorlage 0"


def test_layouts_with_only_a_title_are_enough_and_those_without_are_not(iris, written, company):
    def without(kinds):
        deck = pptx.Presentation(company)
        for shape in [each for layout in deck.slide_layouts for each in layout.placeholders]:
            if kinds(shape.placeholder_format.type):
                shape.element.getparent().remove(shape.element)
        deck.save(company)
        return company

    plain = without(lambda kind: kind != PP_PLACEHOLDER.TITLE)
    assert len(pptx.Presentation(written(iris, ".pptx", template=plain)).slides) > 5
    with pytest.raises(UserError, match="no slide layout with a title"):
        check_template(without(lambda kind: True))


@pytest.mark.parametrize(
    ("template", "report", "cause"),
    [
        ("missing.pptx", "out.pptx", "Cannot read the template"),
        ("table.csv", "out.pptx", "not a PowerPoint presentation"),
        ("company.pptx", "out.html", "A template is for slides"),
        ("company.pptx", "company.pptx", "is the template"),
    ],
)
def test_a_bad_template_is_explained(company, tmp_path, capsys, template, report, cause):
    table, before = tmp_path / "table.csv", company.read_bytes()
    table.write_text("a,b\n" + "".join(f"{n % 7}.5,{n % 2 * 9}.{n}\n" for n in range(40)))
    options = ["--method", "kmeans", "--k", 2, "--template", tmp_path / template]
    assert main(list(map(str, ["cluster", table, *options, "--report", tmp_path / report]))) == 2
    assert cause in capsys.readouterr().err
    assert company.read_bytes() == before and not list(tmp_path.glob("out.*"))
