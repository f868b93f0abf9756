// Gives each visible run of text, with its lines' boxes, and what is wrong with where they lie.
(root) => {
  const runs = [], faults = [], texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, parent = node.parentElement, text = node.data.trim();
    if (!text || !parent.checkVisibility({visibilityProperty: true}) || parent.closest(".unseen")) continue;
    const range = new Range(), size = parseFloat(getComputedStyle(parent).fontSize);
    range.selectNodeContents(node);
    // A line's box has air above and below its letters.
    const lines = [...range.getClientRects()].filter(box => box.width > 1).map(({left, right, top, bottom}) =>
      ({left: left + 1, right: right - 1, top: top + size / 5, bottom: bottom - size / 5}));
    for (let holder = parent; holder !== document.body; holder = holder.parentElement) {
      const clips = getComputedStyle(holder).overflow !== "visible";
      if (!clips && !holder.matches("li, ul, p, button")) continue;
      const box = holder.getBoundingClientRect();
      if (lines.some(l => l.left < box.left || l.right > box.right || l.top < box.top || l.bottom > box.bottom))
        faults.push(`${clips ? "cut" : "spills"}: ${text}`);
    }
    runs.push({text, size, lines, control: Boolean(parent.closest("button, summary"))});
  }
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  runs.forEach((run, index) => runs.slice(0, index).forEach(other => {
    if (run.lines.some(a => other.lines.some(b => meet(a, b)))) faults.push(`overlap: ${run.text} / ${other.text}`);
  }));
  return {runs, faults, meet};
}
