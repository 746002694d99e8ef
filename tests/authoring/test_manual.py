import re

import nn_core
from nn_labs.cli import main
from nn_labs.course import scaffold
from nn_labs.worksheet.parse import READERS, parse
from scripts import api
from tests.sites import ROOT

MANUAL = ROOT / "docs" / "manual"


def test_the_tutorials_worksheet_gives_the_output_that_it_shows(tmp_path, monkeypatch, capsys):
    tutorial = (MANUAL / "tutorial.md").read_text(encoding="utf-8")
    [worksheet] = re.findall(r"(?s)````markdown\n(.*?)````", tutorial)
    [shown] = re.findall(r"(?s)```text\n(.*?)```", tutorial)
    main(["new", str(tmp_path)])
    (tmp_path / "docs" / "week-1.md").write_text(worksheet, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    capsys.readouterr()
    assert main(["check"]) == 0
    assert capsys.readouterr().out == shown


def test_the_reference_has_a_live_example_of_every_block():
    reference = parse("worksheets.md", (MANUAL / "worksheets.md").read_text(encoding="utf-8"), MANUAL)
    assert {block.source.kind for block in reference.blocks} == set(READERS) - {
        "marking"
    }  # needs its own page


def test_the_page_on_nn_core_has_every_public_name_and_its_examples():
    page = api.on_page_markdown((MANUAL / "nn-core.md").read_text(encoding="utf-8"))
    assert set(re.findall(r"(?m)^## `(\w+)`", page)) == set(nn_core.__all__)
    assert "```pycon\n>>> net = Network([2, 4, 1])\n" in page
    assert "| `learning_rate` | The size of each update. |" in page


def test_the_menu_has_every_lab_in_the_order_of_the_home_page():
    config = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
    assert re.findall(r"labs/([\w-]+)\.md", config) == ["index", *scaffold.lab_names()]
