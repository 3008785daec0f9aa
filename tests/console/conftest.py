import shutil

import pytest

from tests.console import showcase
from tests.console.arbiter import Arbiter
from tests.web.conftest import _quick_passwords
from tests.web.hall import Hall

__all__ = ["_quick_passwords"]


@pytest.fixture(scope="session")
def ledgers(tmp_path_factory):
    showcase.fill(folder := tmp_path_factory.mktemp("showcase"))
    return folder


@pytest.fixture
def hall(ledgers, tmp_path):
    with Hall(str(shutil.copytree(ledgers, tmp_path / "hall"))) as hall:
        yield hall


@pytest.fixture
def arbiter(hall):
    return Arbiter(hall)
