import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import MD5PasswordHasher


@pytest.fixture
def guest(client, db):
    """`client` is logged in as this guest."""
    client.post("/accounts/guest/", {"display_name": "مهسا"})
    return get_user(client)


@pytest.fixture
def hashed(monkeypatch):
    """Every password that gets hashed from now on."""
    passwords, encode = [], MD5PasswordHasher.encode

    def noting(self, password, salt):
        passwords.append(password)
        return encode(self, password, salt)

    monkeypatch.setattr(MD5PasswordHasher, "encode", noting)
    return passwords
