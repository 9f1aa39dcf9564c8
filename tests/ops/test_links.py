import pytest

from common.links import public_url

NEARBY, PUBLIC = "http://192.168.1.23:8000", "https://hokm.example"


@pytest.mark.parametrize(
    ("opened", "public", "nearby", "site"),
    [
        ("127.0.0.1:8000", PUBLIC, NEARBY, PUBLIC),
        ("laptop.local:8000", PUBLIC, NEARBY, PUBLIC),
        ("127.0.0.1:8000", "", NEARBY, NEARBY),
        ("localhost:8000", "", NEARBY, NEARBY),
        ("0.0.0.0:8000", "", NEARBY, NEARBY),
        ("laptop.local:8000", "", NEARBY, "http://laptop.local:8000"),
        ("127.0.0.1:8000", "", "", "http://127.0.0.1:8000"),
    ],
)
def test_a_link_carries_the_address_that_others_reach(rf, settings, opened, public, nearby, site):
    settings.ALLOWED_HOSTS, settings.HOKM_URL, settings.HOKM_NEARBY_URL = ["*"], public, nearby
    assert public_url(rf.get("/", headers={"Host": opened}), "/t/1/") == f"{site}/t/1/"
