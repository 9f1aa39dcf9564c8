"""No engine at hand is as old as Safari 16.2, so the sources are searched for what it lacks.

The list is of the features that one is likely to reach for. It is not complete.
"""

import re

import pytest

from tests.support.site import ROOT

# By suffix, each feature's pattern and an example of it.
TOO_NEW = {
    ".css": {
        r"@media[^{]*[<>]": "@media (width < 40rem) {",
        r"&\s*[.:>\[{]": "a { &:hover {",
        r"\{[^{}]*;[^{}]*\{": "a { color: red; b { color: blue; } }",
        r"@(property|scope|starting-style)\b": "@property --turn {",
        r":(dir\(|user-(in)?valid|popover-open|open\b)": "p:dir(rtl)",
        r"\d(r?lh|r?cap|rch|rex)\b": "margin: 1lh",
        r"\b(light-dark|linear|round|mod|rem|anchor)\(|\(from ": "rgb(from red r g b)",
        r"color-mix\([^;]*current[cC]olor": "color-mix(in srgb, currentcolor, red)",
        r"::backdrop[^}]*var\(": "::backdrop { color: var(--ink) }",
        r"\b(field-sizing|content-visibility|scrollbar-gutter):": "field-sizing: content",
        r": (un)?safe ": "align-content: safe center",
        # These work with a prefix, which the same rule must have.
        r"\{(?![^}]*-webkit-user-select)[^{}]*\suser-select:": "a { user-select: none; }",
        r"\{(?![^}]*-webkit-backdrop)[^{}]*\sbackdrop-filter:": "a { backdrop-filter: none; }",
    },
    ".js": {
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\bstatic \{": "class A { static { } }",
        r"\bwith \{ type:": 'import deck from "./deck.json" with { type: "json" }',
        r"AbortSignal\.any|Promise\.(try|withResolvers)": "Promise.withResolvers()",
        r"URL\.(canParse|parse)|\.groupBy\(|Array\.fromAsync": "Object.groupBy(cards, suit)",
        r"\.(values|keys|entries)\(\)\s*\.(?!next)": "seats.values().map(name)",
        r"\.(union|intersection|difference|isSubsetOf)\(": "held.union(shown)",
        r"\.(checkVisibility|\w+Popover|startViewTransition|moveBefore)\(": "a.showPopover()",
        r"requestIdleCallback\(|\.(wakeLock|userActivation)\.": "navigator.wakeLock.request()",
    },
    ".html": {
        r"<[^>]*\s(popover\w*|commandfor|closedby)[\s=>]": "<div popover>",
        r'type="importmap"|<search\b': "<search>",
    },
}


def too_new(source, suffix):
    return [found[0] for pattern in TOO_NEW[suffix] for found in re.finditer(pattern, source)]


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_the_sources_use_nothing_that_it_lacks(suffix):
    folders = (ROOT / "static", ROOT / "templates", ROOT / "games")
    paths = [path for folder in folders for path in folder.rglob(f"*{suffix}")]
    assert paths
    assert [(path.name, use) for path in paths for use in too_new(path.read_text(), suffix)] == []


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_each_feature_would_be_found(suffix):
    for pattern, example in TOO_NEW[suffix].items():
        assert re.search(pattern, example), example
