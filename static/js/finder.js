// Finding a player or a table by typing.

const box = document.getElementById("finder");
const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase().split(/[\s-]+/);

function narrow() {
  const wanted = plain(box.value).filter(Boolean);
  let found = 0;
  for (const item of document.querySelectorAll("[data-findable]")) {
    const words = plain(item.dataset.findable);
    // Table 1 is not table 12.
    item.hidden = !wanted.every((want) => words.some((word) => (/^\d+$/.test(want) ? word === want : word.startsWith(want))));
    found += !item.hidden;
  }
  document.getElementById("finder-none").textContent = found ? "" : "No player or table matches that.";
}

if (box) box.addEventListener("input", narrow);
