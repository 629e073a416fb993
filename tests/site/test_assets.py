"""Scripts are sent lighter but the same, and each game's icon and colours arrive inside the shared files."""

import gzip
import json
import re
import subprocess
from xml.etree import ElementTree

import pytest
from flask import get_template_attribute

from runtime.kinds.registry import KINDS
from runtime.web.assets import STATIC, version, without_comments

# Acorn is not the parser that strips the scripts. For each source it gives the tree, with lines for positions.
PARSE = """
const options = { ecmaVersion: "latest", sourceType: "module", locations: true };
const onlyLines = (key, value) => (key === "loc" ? value.end.line : ["start", "end"].includes(key) ? 0 : value);
const sources = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(sources.map((source) => require("acorn").parse(source, options).body), onlyLines));
"""


def test_scripts_travel_without_comments_and_keep_their_line_numbers():
    source = b'// one\n/**\n * two\n */\nif (a) {\n  go("http://b", "/* c */"); // three\n}\n'
    assert without_comments(source) == b'\n\n\n\nif(a){\ngo("http://b","/* c */");// three\n}\n'
    assert without_comments(b"return/** @type {A} */a;") == b"return a;"


@pytest.mark.parametrize(
    "source",
    [
        "const a=`\n  // kept\n  /* kept */ ${b ? `\n    // kept ${`  ё`}` : '`'}\n  `;\n",
        "const a=/[/*`]/.test(b)?c/2:'\\\n  // kept';\n",
        "  // not JavaScript\n  { ( \n",
    ],
)
def test_what_only_looks_like_a_comment_is_kept(source):
    assert without_comments(source.encode()).decode() == source


@pytest.mark.parametrize(
    "source",
    ["let ё", "a+ +b", "a- -b", "1 .toFixed()", "1. in a", "/a/ in b", "a/ /b/", "/a/ *2", "a< !--b", "a-- >b"],
)
def test_a_space_that_parts_two_tokens_is_kept(source):
    assert without_comments(source.encode()).decode() == source


def trees(sources):
    if not (STATIC.parent / "node_modules/acorn").exists():
        pytest.skip("Acorn is not installed; run `npm install`")
    given = json.dumps([source.decode() for source in sources]).encode()
    return json.loads(subprocess.check_output(["node", "-e", PARSE], input=given, cwd=STATIC.parent))


def test_every_script_is_stripped_and_means_the_same():
    paths = sorted(STATIC.glob("js/**/*.js"))
    written = [path.read_bytes() for path in paths]
    sent = [without_comments(source) for source in written]
    for path, source, before, after in zip(paths, sent, trees(written), trees(sent), strict=True):
        assert not re.search(rb"^//|/\*\*", source, re.MULTILINE), path
        assert before == after, path


@pytest.mark.sqlite_only
def test_a_script_is_sent_stripped(site):
    response = site.browser().get(f"/static/{version()}/js/dom.js", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.data) == without_comments((STATIC / "js/dom.js").read_bytes())


@pytest.mark.sqlite_only
def test_each_games_icon_and_colours_come_in_the_sprite_and_the_theme(site):
    sprite, theme = (site.browser().get(f"/static/{version()}/{name}") for name in ("icons.svg", "css/theme.css"))
    assert (sprite.mimetype, theme.mimetype) == ("image/svg+xml", "text/css")
    symbols = [each.get("id") for each in ElementTree.fromstring(sprite.data).findall("{*}symbol[@viewBox]")]
    assert len(symbols) == len(set(symbols))
    assert {"game", "person", *(path.stem for path in STATIC.glob("icons/*.svg"))} <= set(symbols)
    for path in STATIC.glob("css/colours/*.css"):
        assert theme.text.index("[data-kind] {") < theme.text.index(f'[data-kind="{path.stem}"] {{')


@pytest.mark.sqlite_only
def test_a_game_with_no_icon_gets_a_neutral_one(site, monkeypatch):
    monkeypatch.setitem(KINDS, "plain", KINDS["duel"])
    with site.app.test_request_context():
        icon = get_template_attribute("macros.html", "icon")
        shown = [re.search(r"#(\w+)", icon(name))[1] for name in ("plain", "duel", "person")]
    assert shown == ["game", "duel", "person"]
