// Finding a player or a table by typing.

// Unicode does not count a stroke as an accent.
const LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss" };
const unaccented = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const plain = (text) => unaccented(text).replace(/[^ -~]/g, (letter) => LETTERS[letter] || letter).split(/[\s-]+/);

/** Every typed word must begin a word of one name, or “Uma Jones” would find Uma Lee beside Bo Jones. */
function matches(name, wanted) {
  const words = plain(name);
  // Table 1 is not table 12.
  return wanted.every((want) => words.some((word) => (/^\d+$/.test(want) ? word === want : word.startsWith(want))));
}

export function narrow() {
  const box = document.getElementById("finder");
  if (!box) return;
  const wanted = plain(box.value).filter(Boolean);
  // Where the server chooses what is shown, names are only marked.
  const hides = !("asksServer" in box.dataset);
  let found = 0;
  for (const item of document.querySelectorAll("[data-findable]")) {
    let named = false;
    for (const name of item.querySelectorAll(".player__name, strong")) {
      named = name.classList.toggle("found", wanted.length > 0 && matches(name.textContent, wanted)) || named;
    }
    item.hidden = hides && !named && !matches(item.dataset.findable, wanted);
    found += !item.hidden;
  }
  if (hides) document.getElementById("finder-none").textContent = found ? "" : box.dataset.none || "No player or table matches that.";
}

document.addEventListener("input", ({ target }) => target.id === "finder" && narrow());
document.addEventListener("page", narrow);
