"""Reading the history's pages as a test client gets them."""

import html
import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.history.records import as_file

CARD = re.compile(r"""data-card|["' ][2-9TJQKA][SHDC]["' ]""")


def browsing(user=None, language="en"):
    client = Client(headers={"Accept-Language": language})
    if user:
        client.force_login(user)
    return client


def words_of(markup):
    """What a screen reader would say."""
    markup = re.sub(r'<b aria-hidden="true">.*?</b>', "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def steps_of(response):
    """Each step's scene, and its words."""
    found = re.findall(r"data-scene='([^']*)'\s*>(.*?)</a>", response.text, re.DOTALL)
    return [(json.loads(scene), words_of(words)) for scene, words in found]


def upload(record, client=None, *, follow=True):
    data = record if isinstance(record, bytes) else as_file(record)
    file = SimpleUploadedFile("match.json", data)
    return (client or browsing()).post("/replay/", {"record": file}, follow=follow)
