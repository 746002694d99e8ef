from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def reference():
    """The folder of measurements taken from TensorFlow Playground."""
    if not (SHARED / "reference").is_dir():
        pytest.skip("../shared/reference is absent")
    return SHARED / "reference"
