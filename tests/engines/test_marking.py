from selenium.webdriver.common.by import By

from tests.browser.handins import hand_in, zipped


def test_a_hand_in_is_marked_and_its_code_is_kept_in_the_sandbox(reader, address_of, tmp_path):
    reader.visit(address_of("labs/forward-propagation/"))
    reader.type_into("Your name", "Student A")
    reader.driver.execute_script("document.querySelectorAll('#nn-shape-of-z2 input')[2].click()")
    sizes = "input_size, hidden_size, output_size = 2, 3, 1"
    lab = {"course": "nn-labs", "worksheet": "forward-propagation"}
    files = {
        "a.html": reader.download("Hand in"),
        "b.html": hand_in("Student B", {"sizes": {"code": f"import numpy\nnumpy.array = 0\n{sizes}"}}, **lab),
        "c.html": hand_in("Student C", {"sizes": {"code": sizes}}, **lab),
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))

    reader.visit(address_of("marking/"))
    picker = reader.driver.find_element(By.CSS_SELECTOR, "input[type=file][multiple]")
    reader.driver.execute_script("arguments[0].hidden = false", picker)  # drivers only use what they can see
    picker.send_keys(str(tmp_path / "class.zip"))
    page = reader.driver.find_element(By.CSS_SELECTOR, ".nn-marking")
    reader.wait_for(lambda: "Marked 3 of 3" in page.text, "the class marked")
    _, first, second, third = reader.download("Download marks").decode().splitlines()
    assert first.startswith('"Student A",,1,')
    assert second.startswith('"Student B",,0,')
    assert "changed numpy.array" in second
    assert third.startswith('"Student C",,1,')
