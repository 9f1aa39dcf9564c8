"""Static files: kept for ever under a hash of their content, and never under another's."""

import gzip
import re
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.templatetags.static import static
from django.test import Client

from hokm_site.server import static as static_files
from tests.support.tables import start_table

# What a page names, what a module imports, and what a stylesheet loads.
REFERENCE = re.compile(
    r""""(/static/[^"#]+)|(?:from|import) "(\.[^"]+)"|url\(["']?([\w./-]+)["')#]"""
)


def test_all_that_a_table_loads_is_under_the_hash_and_kept_for_ever(cast, client):
    client.force_login(cast.ava)
    wanted, fetched = {f"/t/{start_table([cast.ava]).code}/"}, {}
    while wanted:
        path = wanted.pop()
        response = fetched[path] = client.get(path)
        if not path.endswith((".png", ".woff2")):
            named = {urljoin(path, "".join(found)) for found in REFERENCE.findall(response.text)}
            wanted |= named - fetched.keys()
    files = {path: response for path, response in fetched.items() if not path.startswith("/t/")}
    assert {static("img/deck.svg"), static("js/table/dom.js")} <= files.keys()
    for path, response in files.items():
        assert response["Cache-Control"] == "public, max-age=31536000, immutable", path


def test_no_script_or_stylesheet_steps_out_of_the_hash():
    sources = [
        *settings.ASSETS_DIR.glob("static/*/**/*.js"),
        *settings.ASSETS_DIR.glob("static/**/*.css"),
        *settings.ASSETS_DIR.glob("games/*/static/*/*"),
    ]
    assert sources
    assert [path for path in sources if b"/static/" in path.read_bytes()] == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("js/table/main.js", "text/javascript; charset=utf-8"),
        ("admin/css/base.css", "text/css; charset=utf-8"),
        ("img/deck.svg", "image/svg+xml"),
    ],
)
def test_an_address_with_no_hash_works_and_is_revalidated(client, name, kind):
    first = client.get(f"/static/{name}", headers={"Accept-Encoding": "gzip"})
    assert (first["Content-Type"], first["Content-Encoding"]) == (kind, "gzip")
    second = client.get(f"/static/{name}", headers={"If-None-Match": first["ETag"]})
    assert (second.status_code, second.content) == (304, b"")
    assert first["Cache-Control"] == second["Cache-Control"] == "no-cache"


@pytest.fixture
def restart(settings, tmp_path):
    def forget_the_files():
        static_files._files.cache_clear()
        static_files.content_hash.cache_clear()
        return Client()

    settings.STATICFILES_DIRS = [tmp_path]
    yield forget_the_files
    forget_the_files()


def test_code_travels_without_comments_and_with_its_imports_in_place(restart, tmp_path):
    sources = {
        "js/main.js": '// Why.\n/**\n * @type {string}\n */\nif (a) {\n  go("ws://b/*c*/");\n}\n',
        "css/all.css": '/* Both. */\n@import url("one.css");\n@import url("two.css");\n',
        "css/one.css": "a :is(b) {\n  top: 0;\n}\n",
        "css/two.css": "/* Last. */\nc {\n  top: 1px;\n}\n",
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    site = restart()

    def sent(name):
        response = site.get(static(name), headers={"Accept-Encoding": "gzip"})
        return gzip.decompress(response.content).decode()

    assert sent("js/main.js") == '\n\n\n\nif (a) {\ngo("ws://b/*c*/");\n}\n'
    assert " ".join(sent("css/all.css").split()) == "a :is(b) { top: 0; } c { top: 1px; }"
    assert site.get(static("css/all.css")).text == sources["css/all.css"]


def test_an_upgrade_never_puts_new_bytes_under_an_old_hash_for_ever(restart, tmp_path):
    (tmp_path / "main.js").write_text('import "./part.js";')
    (tmp_path / "part.js").write_text("old")
    old_site = restart()
    old_main, old_part = static("main.js"), static("part.js")
    old_tag = old_site.get(old_part)["ETag"]

    (tmp_path / "part.js").write_text("new")
    assert old_site.get(old_part).text == "old"

    late = restart().get(old_part, headers={"If-None-Match": old_tag})
    assert (late.text, late["Cache-Control"]) == ("new", "no-cache")
    assert static("main.js") != old_main
