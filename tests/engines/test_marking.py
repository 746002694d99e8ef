import csv

from tests.browser.handins import hand_in, zipped


def test_hand_ins_are_marked_and_their_code_is_kept_in_the_sandbox(reader, address_of, tmp_path):
    meddling = "import numpy\nnumpy.array = 0\ntotal = 42"
    files = {
        "a.html": hand_in("Student A", {"total": {"code": meddling}}),
        "b.html": hand_in("Student B", {"total": {"code": "total = 42"}}),
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))

    reader.visit(address_of("marking"))
    reader.give(tmp_path / "class.zip", ".nn-inbox")
    reader.expect_text("Marked 2 of 2", ".nn-marking")
    first, second = csv.DictReader(reader.download("Download marks").decode("utf-8-sig").splitlines())
    assert [(line["Name"], line["Total"]) for line in (first, second)] == [
        ("Student A", "0"),
        ("Student B", "2"),
    ]
    assert "changed numpy.array" in " ".join(first.values())
