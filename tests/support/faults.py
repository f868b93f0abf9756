"""What makes a page hard to use: small buttons, broken words, sideways scrolling, and whatever axe finds."""

from axe_playwright_python.sync_playwright import Axe

TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter(e => e.checkVisibility() && !e.closest("p, .notice, .unseen"))
    .map(e => [e.outerHTML.slice(0, 80), (e.closest(".tick") || e).getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.5).map(([html]) => html)"""
#: Words of up to 14 letters, which covers most surnames, that run over two lines.
BROKEN_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/(?<!\S)\p{L}{2,14}(?=[,.]?(\s|$))/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map(box => box.top));
            if (lines.size > 1) broken.push(`${word[0]} is broken`);
        }
    }
    return broken;
}"""


def faults(page, with_axe):
    page.evaluate("document.querySelectorAll('.fold').forEach(fold => fold.open = true)")
    page.evaluate("document.fonts.ready")
    found = page.evaluate(TOO_SMALL) + page.evaluate(BROKEN_WORDS)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("wider than the screen")
    return found + violations(page) if with_axe else found


def violations(page):
    broken = Axe().run(page, options={"iframes": False}).response["violations"]
    return [(rule["id"], node["html"][:80]) for rule in broken for node in rule["nodes"]]
