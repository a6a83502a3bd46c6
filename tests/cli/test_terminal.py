"""A table cannot give orders to the terminal."""

import json
import re

from autok_gui.cli.main import main

ORDERS = "\x1b]0;x\x07\x1b[2J\x9b\x08"
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def test_control_characters_are_never_printed(tmp_path, capsys):
    source, project = tmp_path / "t\x9b.csv", str(tmp_path / "p.autok")
    rows = [
        f"{'ab'[n % 2]}{ORDERS},{n % 2 * 50 + n % 7},{n % 2 * 9 + n % 5}.5\n" for n in range(60)
    ]
    text = f"Title{ORDERS}\nkind{ORDERS},x{ORDERS},y\n" + "".join(rows)
    source.write_text(text, "utf-8-sig")
    cluster = ["cluster", str(source), "--method", "kmeans", "--k", "2"]
    for arguments, code in (
        ([*cluster, "--save", project], 0),
        (["assign", project, str(source), "--out", str(tmp_path / "o.csv")], 0),
        ([*cluster, "--columns", ORDERS], 2),
        (["cluster", f"missing{ORDERS}.csv"], 2),
        ([*cluster, "--json"], 0),
    ):
        assert main(arguments) == code
        out, err = capsys.readouterr()
        assert out + err and not CONTROLS.search(out + err)
    assert json.loads(out)["columns"][0]["name"] == f"kind{ORDERS}"
