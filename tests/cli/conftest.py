import pytest

from tests.cli.program import Program


@pytest.fixture
def muster(saves):
    return Program(saves)
