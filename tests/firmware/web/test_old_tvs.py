"""LG's TVs of 2021 have Chromium 79, where a newer selector drops its rule, and an operator its script."""

import json
import re

import pytest
import tree_sitter_javascript
from tree_sitter import Language, Parser

from firmware.web.server import PAGES
from tests.needs import browser_data, need

pytestmark = pytest.mark.browser

OLDEST = 79
NEWER_SYNTAX = {
    "optional_chain",
    "??",
    "??=",
    "||=",
    "&&=",
    "private_property_identifier",
    "class_static_block",
}
UNITS = {"px", "em", "rem", "vw", "vh", "fr", "s", "ms", "deg"}
COSMETIC = {"color-scheme", "scrollbar-width", "focus-visible"}  # the page works without these
INTERFACES = [
    *("Array", "Object", "String", "Number", "Math", "Map", "Set", "Promise", "JSON", "Date", "RegExp"),
    *("window", "EventTarget", "Node", "Element", "HTMLElement", "HTMLInputElement", "Document", "Response"),
]
MEMBERS = """names => names.map((name) => window[name]).flatMap((each) => [each, each.prototype ?? {}])
    .flatMap(Object.getOwnPropertyNames)"""


def tv_files(suffix):
    return [file for file in sorted(PAGES.glob(f"*{suffix}")) if not file.name.startswith("owner")]


def is_old(feature):
    support = feature.get("__compat", {}).get("support", {}).get("chrome", [])
    entries = support if isinstance(support, list) else [support]
    plain = [
        each["version_added"] for each in entries if not {"prefix", "flags", "alternative_name"} & {*each}
    ]
    return any(added is True or (added and int(added.lstrip("≤")) <= OLDEST) for added in plain)


def old_names(tree):
    """Of all the features in it, at any depth."""
    features = {name: each for name, each in tree.items() if name != "__compat"}
    return {name for name in features if is_old(features[name])}.union(*map(old_names, features.values()))


@pytest.fixture(scope="module")
def support():
    need("browser data")
    return json.loads(browser_data().read_bytes())


@pytest.fixture(scope="module")
def newer_names(support, browser):
    """All that today's browser has and the old one lacked, so that the table need not be up to date."""
    with browser.new_page() as page:
        today = set(page.evaluate(MEMBERS, INTERFACES))
    interfaces = {**support["api"], **support["javascript"]["builtins"]}
    old = {name for name, each in interfaces.items() if is_old(each)}
    old = old.union(*(old_names(interfaces.get(name, {})) for name in (*INTERFACES, "Window")))
    handlers = {f"on{name.removesuffix('_event')}" for name in old_names(support["api"])}
    return today - old - handlers


def faults_in_script(text, newer_names):
    nodes = [Parser(Language(tree_sitter_javascript.language())).parse(text.encode()).root_node]
    for node in nodes:
        nodes += node.children
    uses = (node for node in nodes if node.type in ("call_expression", "member_expression", "new_expression"))
    names = {part.text.decode() for use in uses for part in use.children if part.type.endswith("identifier")}
    return ({node.type for node in nodes} & {*NEWER_SYNTAX, "ERROR"}) | (names & newer_names)


def faults_in_style(text, support):
    css, text = support["css"], re.sub(r'/\*.*?\*/|"[^"]*"', "", text, flags=re.DOTALL)
    faults = set(re.findall(r"@([\w-]+)", text)) - {"media"}
    functions = old_names(css["types"]) | old_names(css["properties"]) | {"var"}
    for selector, body in re.findall(r"([^{}]+)\{([^{}]*)\}", text):
        faults |= set(re.findall(r":([a-z-]+)", selector)) - old_names(css["selectors"])
        faults |= set(re.findall(r":not\([^)]*[ ,>][^)]*\)|[&;]", selector))
        for name, value in re.findall(r"(?<![\w-])([a-z][\w-]*):([^;]+)", body):
            feature = css["properties"].get(name, {})
            if name.endswith("gap"):
                feature = feature["grid_context" if "display: grid" in body else "flex_context"]
            # The table leaves out SVG's own properties, which are as old as SVG.
            known = is_old(feature) or name in support["svg"]["attributes"]["presentation"]
            faults |= set() if known else {name}
            faults |= {word for word in value.split() if word in feature and not is_old(feature[word])}
        faults |= set(re.findall(r"([a-z-]+)\(", body)) - functions
        faults |= set(re.findall(r"(?<![\w#-])[\d.]+([a-z]+)", body)) - UNITS
    return faults - COSMETIC


@pytest.mark.parametrize("file", tv_files(".js"), ids=lambda file: file.name)
def test_a_script_keeps_to_chromium_79(file, newer_names):
    assert faults_in_script(file.read_text("utf-8"), newer_names) == set()


@pytest.mark.parametrize("file", tv_files(".css"), ids=lambda file: file.name)
def test_a_style_sheet_keeps_to_chromium_79(file, support):
    assert faults_in_style(file.read_text("utf-8"), support) == set()


def test_the_checks_find_what_is_newer(support, newer_names):
    script = "a?.b ?? structuredClone(c.at(-1).toSorted().flat()).replaceChildren()"
    found = {"optional_chain", "??", "structuredClone", "at", "toSorted", "replaceChildren"}
    assert faults_in_script(script, newer_names) == found
    style = "a:has(b) { display: flex; gap: 1cqw; inset: 0; overflow-wrap: anywhere; color: color-mix(x) }"
    assert faults_in_style(style, support) == {"has", "gap", "cqw", "inset", "anywhere", "color-mix"}
