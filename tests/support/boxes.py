"""Measuring a page by the boxes that the browser really drew."""

from pathlib import Path

WORDS = Path(__file__).with_name("words.js").read_text("utf-8")
BOARD_PAGES = Path(__file__).with_name("board_pages.js").read_text("utf-8").replace("WORDS", WORDS)

#: Put into a board before it opens, so that a test can turn its pages.
PAGE_TURNER = """{
    const every = window.setInterval;
    window.setInterval = (job, ms) => ms === 6000 ? void (window.turnPage = job) : every(job, ms);
}"""
