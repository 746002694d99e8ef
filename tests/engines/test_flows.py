"""Each test is a long walk, because starting a browser and its Python costs more than any step."""

import json

import numpy as np
import openpyxl

from nn_core import Experiment, Settings
from tests.browser.handins import data_in
from tests.engines.drivers import ENGINES, start
from tests.engines.reader import Reader

TOTAL, YOUR_WORK = "#nn-total", "[aria-label='Your work']"
SOLUTION = "total = 2 * int(open('seed.txt').read())"


def test_a_student_runs_stops_checks_reloads_hands_in_and_restores(reader, address_of, tmp_path):
    reader.visit(address_of("lab"))
    reader.run(TOTAL, "import sys\nsys.kept = 6\nprint('looping', flush=True)\nwhile True: pass")
    reader.expect_text("looping", f"{TOTAL} .nn-result")
    reader.press("Stop", TOTAL)
    if address_of("lab").startswith("file:") and reader.driver.name not in ("chrome", "firefox"):
        reader.expect_text("Python was restarted", TOTAL)
    else:
        reader.expect_text("Your variables are kept", TOTAL)
        reader.run(TOTAL, "import sys\nsys.kept * 7")
        reader.expect_text("42", f"{TOTAL} .nn-result")

    reader.run(TOTAL, f"import matplotlib.pyplot as plt\nplt.plot([1, 4])\nplt.title('Rising')\n{SOLUTION}")
    reader.expect_text("Rising", f"{TOTAL} .nn-result svg")
    reader.press("Check", TOTAL)
    reader.expect_text("✓ Right.", TOTAL)

    reader.reload()
    reader.expect_text("Rising", f"{TOTAL} .nn-result svg")
    reader.expect_value("Marks", "2 of 4 marks")
    reader.type_into("Your name", "Student A")
    reader.type_into("Your student id", "007")
    handed_in = tmp_path / "hand-in.html"
    handed_in.write_bytes(reader.download("Hand in"))
    assert data_in(handed_in)["entries"]["total"]["work"]["code"].endswith(SOLUTION)
    saved = tmp_path / "saved.html"
    saved.write_bytes(reader.download("Save offline"))
    assert saved.stat().st_size <= 15e6

    reader.press("Start again")
    reader.press("Clear my work")
    reader.expect_value("Marks", "0 of 4 marks")
    reader.give(handed_in, YOUR_WORK)
    reader.expect_value("Marks", "2 of 4 marks")
    reader.expect_text(SOLUTION, TOTAL)

    reader.press("Start again")
    reader.press("Clear my work")
    reader.expect_value("Marks", "0 of 4 marks")
    reader.visit(saved.as_uri())
    reader.expect_text("Rising", f"{TOTAL} .nn-result svg")
    reader.expect_value("Your name", "Student A")


def test_the_playground_learns_as_native_numpy_does_sweeps_and_reads_a_workbook(reader, address_of, tmp_path):
    reader.visit(address_of("playground"))
    reader.train_to(50)
    run = Experiment(Settings())
    trainer = run.trainer()
    for _ in range(50):
        trainer.run_epoch()
    reader.press("Export")
    weights = json.loads(reader.download("Weights"))["weights"]
    np.testing.assert_allclose(weights[0], run.network.weights[0], atol=1e-9)

    reader.press("Repeat this")
    reader.press("Run sweep")
    reader.control("Download CSV")
    reader.control("Run sweep")
    assert reader.text(".nn-sweeper .nn-problem") == ""
    assert len(reader.download("Download CSV").splitlines()) > 10

    book = openpyxl.Workbook()
    for row in [("sleep", "study", "passed"), *((i % 7, i % 5, "yes" if i % 2 else "no") for i in range(30))]:
        book.active.append(row)
    book.save(tmp_path / "students.xlsx")
    reader.press("Own data")
    reader.give(tmp_path / "students.xlsx", ".nn-own")
    reader.expect_text("study", ".nn-preview")


def test_one_seed_gives_the_same_weights_to_the_last_bit_in_every_engine(course):
    weights = {}
    for engine in ENGINES:
        with start(engine) as driver:
            reader = Reader(driver)
            # So high a rate magnifies any difference in rounding.
            playground = (course / "saved" / "playground-offline.html").as_uri()
            reader.visit(f"{playground}#dataset=spiral&networkShape=8,8&learningRate=1")
            reader.train_to(200)
            reader.press("Export")
            weights[engine] = json.loads(reader.download("Weights"))["weights"]
    assert weights["chromium"] == weights["firefox"] == weights["webkit"]
