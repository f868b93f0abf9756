// Filling the board with a list: as few pages as can be read across a room, evenly filled, in the largest type that fits.
import { largest } from "./fit.js";

const SMALLEST = 18;
const STEPS_DOWN = [1, 0.94, 0.88, 0.82];
const MANY_PAGES = 8;
const LONG_LIST = 24;
const plans = new WeakMap();
// A big room's tables are drawn again with every result, and a TV is slow. So a long list keeps a plan that still holds.
const kept = new Map();

export const forgetPlans = () => kept.clear();

/** Page `page` of `pages`, so that no page has two more than another. */
const share = (all, page, pages) => all.slice(Math.ceil((all.length * page) / pages), Math.ceil((all.length * (page + 1)) / pages));

const rowsFor = (count, columns) => Math.ceil(count / columns);

/** The cells that the first item takes beyond its own, where the list would rather feature it than end in a hole. */
const leadsBy = (list, count, columns) => ("featured" in list.dataset ? rowsFor(count, columns) * columns - count : 0);

function setColumns(list, columns, size) {
  Object.assign(list.style, { gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`, fontSize: `${size}px` });
}

/** Lays the whole list out once. Gives whether so many pages would hold it, and how tall it is for its type. */
function measure(list, columns, size) {
  setColumns(list, columns, size);
  const items = Array.from(list.children);
  const heights = items.map((item) => item.offsetHeight + 0.5);
  const tooWide = items.some((item) => item.scrollWidth > item.clientWidth + 1);
  const gap = parseFloat(getComputedStyle(list).gridRowGap) || 0;
  const room = list.parentElement.clientHeight;
  const holds = (page) => {
    const rows = new Array(rowsFor(page.length, columns)).fill(0);
    page.forEach((height, index) => {
      const row = "across" in list.dataset ? Math.floor((index + leadsBy(list, page.length, columns)) / columns) : index % rows.length;
      rows[row] = Math.max(rows[row], height);
    });
    return rows.reduce((sum, height) => sum + height + gap, -gap) <= room;
  };
  return {
    fitsOn: (pages) => !tooWide && Array.from({ length: pages }).every((_, page) => holds(share(heights, page, pages))),
    lines: heights.reduce((sum, height) => sum + height) / size,
  };
}

function fewestPages(list, columns, size) {
  const { fitsOn } = measure(list, columns, size);
  for (let pages = 1; pages <= list.children.length; pages++) if (fitsOn(pages)) return pages;
  return Infinity;
}

function choose(list, choices, least, most) {
  const needs = choices.map((columns) => fewestPages(list, columns, least));
  const pages = Math.min(...needs);
  if (pages === Infinity) return null;
  // So many pages are too full for larger type, and slow to measure.
  if (pages > MANY_PAGES) return { columns: choices[needs.indexOf(pages)], pages, size: least };
  const count = Math.ceil(list.children.length / pages);
  let best = null;
  for (const columns of choices.filter((_, index) => needs[index] === pages)) {
    const biggest = largest(least, most, (size) => measure(list, columns, size).fitsOn(pages));
    // Slightly smaller type is better than names that wrap, or a hole in the grid.
    for (const size of new Set(STEPS_DOWN.map((step) => Math.max(biggest * step, least)))) {
      const { fitsOn, lines } = measure(list, columns, size);
      const merit = (size / lines ** 0.7) * Math.sqrt(count / (rowsFor(count, columns) * columns));
      if (fitsOn(pages) && !(best && best.merit >= merit)) best = { columns, pages, size, merit };
    }
  }
  return best;
}

/** With `paged` false, as on a phone, the list is left to the stylesheet and scrolls. */
export function layOut(list, paged) {
  plans.delete(list);
  list.style.cssText = "";
  for (const item of list.children) [item.hidden, item.style.gridColumn] = [false, ""];
  list.nextElementSibling.firstElementChild.textContent = "";
  if (!paged || !list.children.length) return;
  const pixels = (size) => Math.max((size * Math.min(window.innerWidth, window.innerHeight)) / 100, SMALLEST);
  const choices = list.dataset.columns.split(" ").map(Number);
  const [least, most] = [pixels(list.dataset.least), pixels(list.dataset.most)];
  list.classList.add("board__list--measuring");
  const { clientWidth, clientHeight } = list.parentElement;
  const shape = [list.className, list.children.length, clientWidth, clientHeight].join();
  const old = kept.get(shape);
  const plan = (old && measure(list, old.columns, old.size).fitsOn(old.pages) && old)
    || choose(list, choices, least, most)
    // A narrow screen has room for fewer columns.
    || choose(list, Array.from({ length: Math.max(...choices) }, (_, index) => index + 1), SMALLEST, least)
    || { columns: 1, pages: list.children.length, size: SMALLEST };
  list.classList.remove("board__list--measuring");
  plans.set(list, plan);
  if (list.children.length > LONG_LIST) kept.set(shape, plan);
}

/** `turn` counts up without end. */
export function showPage(list, turn) {
  if (!plans.has(list)) return;
  const { columns, pages, size } = plans.get(list);
  const items = Array.from(list.children);
  const shown = new Set(share(items, turn % pages, pages));
  for (const item of items) item.hidden = !shown.has(item);
  const rows = rowsFor(shown.size, columns);
  const across = "across" in list.dataset;
  setColumns(list, across ? Math.min(columns, shown.size) : rowsFor(shown.size, rows), size);
  Object.assign(list.style, { gridTemplateRows: `repeat(${rows}, auto)`, gridAutoFlow: across ? "row" : "column" });
  shown.values().next().value.style.gridColumn = `span ${1 + leadsBy(list, shown.size, Math.min(columns, shown.size))}`;
  list.nextElementSibling.firstElementChild.textContent = pages > 1 ? `Page ${(turn % pages) + 1} of ${pages}` : "";
}
