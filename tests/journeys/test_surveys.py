import openpyxl


def test_the_typing_tool_is_exported_from_the_file_menu(user, tmp_path):
    user.open_sample("penguins")
    user.do(user.commands.typing_tool, tmp_path / "tool")
    book = openpyxl.load_workbook(tmp_path / "tool.xlsx")
    assert book.sheetnames == ["Respondents", "How to use", "Points"]
    assert book["Respondents"]["B1"].value in user.analysis.features.recipe.columns
