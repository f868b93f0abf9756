// Measures every page of the board's scene, until the first comes around again. boxes.py fills in words.js.
async (selector) => {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  const words = WORDS;
  const root = document.querySelector(selector), pages = [], seen = new Set();
  const [width, height] = [innerWidth, innerHeight], vh = height / 100;
  const corner = (size, right, bottom) => ({
    left: right ? width - size : 0, right: right ? width : size,
    top: bottom ? height - size : 0, bottom: bottom ? height : size});
  const corners = [0, 1].flatMap(right => [corner(16 * vh, right, 0), corner(10 * vh, right, 1)]);
  for (; !seen.has(root.innerText); turnPage()) {
    seen.add(root.innerText);
    const {runs, faults, meet} = words(root);
    const cards = [...root.querySelectorAll("li, svg")].filter(e => e.checkVisibility({visibilityProperty: true}));
    const drawn = cards.map(card => ({text: card.textContent.trim(), lines: [card.getBoundingClientRect()]}));
    for (const {text, lines} of [...runs, ...drawn]) for (const box of lines) {
      if (Math.min(box.left, box.top, width - box.right, height - box.bottom) < 3 * vh) faults.push(`at the edge: ${text}`);
      if (corners.some(art => meet(art, box))) faults.push(`in a corner: ${text}`);
    }
    const {scrollWidth, scrollHeight} = document.documentElement;
    if (scrollWidth > width || scrollHeight > height) faults.push("scrolls");
    const content = runs.filter(run => !run.control), boxes = [...content, ...drawn].flatMap(run => run.lines);
    const span = (from, to) => Math.max(...boxes.map(box => box[to])) - Math.min(...boxes.map(box => box[from]));
    const list = root.querySelector("ul");
    pages.push({
      faults, texts: content.map(run => run.text), sizes: content.map(run => run.size / vh),
      width: span("left", "right") / width, height: span("top", "bottom") / height,
      items: cards.filter(card => card.matches("li") && card.parentElement.className === list.className).length,
    });
  }
  return pages;
}
