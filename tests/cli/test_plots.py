"""A user's words in a plot are text."""

import re

import matplotlib
import pytest

NAME = r"Take $1, 50% or $2 _x^ \oops{ 数"
RULES = f"name {NAME}\nheaps n\nmove n -= k if k <= 3"


def words_in(path):
    return re.findall(r"<text[^>]*>([^<]*)", path.read_text("utf-8"))


@pytest.fixture(autouse=True)
def own_settings():
    """Those of someone who likes TeX. An SVG keeps its words, so that they can be read."""
    with matplotlib.rc_context({"svg.fonttype": "none", "text.usetex": True}):
        yield


@pytest.mark.filterwarnings("error:Glyph")
def test_a_name_is_drawn_as_it_is_written(run, tmp_path):
    (rules := tmp_path / "game.rules").write_text(RULES, "utf-8")
    run("table", rules, "--to", 6, "--plot", tmp_path / "plot.svg", "--budget", 300)
    assert any(words.startswith(NAME) for words in words_in(tmp_path / "plot.svg"))


def test_a_short_scale_of_shades_is_labelled_with_plain_numbers(run, tmp_path):
    run("table", "kayles", "--to", 3500, "--plot", tmp_path / "plot.svg")
    words = words_in(tmp_path / "plot.svg")
    assert ("3" in words, [word for word in words if "$" in word]) == (True, [])
