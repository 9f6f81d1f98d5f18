import pytest

from tests.browser.lab import Lab
from tests.support.browsing import browser, page  # noqa: F401
from tests.support.server import call, launched


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with launched(tmp_path_factory.mktemp("jupyter")) as started:
        yield started


@pytest.fixture
def lab(server, page):  # noqa: F811
    yield Lab(server, page)
    for kernel in call(server, "/api/kernels"):
        call(server, f"/api/kernels/{kernel['id']}", "DELETE")
