"""Stretching boxes where they lie must give the page that a second layout would."""

import pytest
from support import FIGHTER, party, printed, write

from savecards.press.plates import layout


def marks(pages):
    return [one[edge] for page in pages for one in (*page.chars, *page.rects) for edge in ("x0", "top", "bottom")]


def laid_once_and_twice(monkeypatch, *arguments):
    """Also, for each page that has boxes to stretch, whether one layout was enough."""
    answers, can_lengthen = [], layout.can_lengthen
    monkeypatch.setattr(layout, "can_lengthen", lambda *page: answers.append(can_lengthen(*page)) or answers[-1])
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "once")
    once = marks(printed(*arguments))
    monkeypatch.setattr(layout, "can_lengthen", lambda *_: False)
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "twice")
    return once, marks(printed(*arguments)), answers


@pytest.mark.parametrize(("piece", "page_count"), [("screen", 4), ("reference", 1)])
def test_our_pages_are_laid_out_once_and_are_no_different(monkeypatch, piece, page_count):
    once, twice, answers = laid_once_and_twice(monkeypatch, piece, party(FIGHTER))
    assert answers == [True] * page_count
    assert once == pytest.approx(twice, abs=0.15)


@pytest.mark.parametrize(
    "inner",
    [
        '<p style="height: 100%; background: pink">Tall</p>',
        '<p style="position: absolute; bottom: 0">Low</p>',
    ],
)
def test_what_depends_on_a_stretched_height_is_laid_out_again(monkeypatch, inner):
    write("mine/reference-dcc.html", f'<div style="flex-grow: 1; position: relative">{inner}</div><p>End</p>')
    once, twice, answers = laid_once_and_twice(monkeypatch, "reference", "--variant", "dcc", "--templates", "mine")
    assert answers == [False] and once == twice
