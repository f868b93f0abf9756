// What a host's pages need online: her time zone, sending her link, and forgetting what she has deleted.
import { forgetAll } from "./device.js";

const COPIED_MS = 2500;
// Marked on the root, which outlasts each change of page.
const marks = document.documentElement.classList;
marks.toggle("can-share", !!navigator.share);
marks.toggle("can-copy", !!navigator.clipboard);

// web/whereabouts.py reads it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone || "";
document.cookie = `bunco_zone=${zone}:${-new Date().getTimezoneOffset()}; path=/; samesite=lax`;

async function share({ link, subject, about }) {
  try {
    await navigator.share({ title: subject, text: about, url: link });
  } catch (error) {
    // Unless she only closed the sheet, mail and text take its place.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) marks.remove("can-share");
  }
}

async function copy({ link }, button) {
  button.textContent = await navigator.clipboard.writeText(link).then(() => "Copied", () => "Not copied");
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-share]")) share(target.parentNode.dataset);
  if (target.matches("[data-copy]")) copy(target.parentNode.dataset, target);
});

// A page that was left open must not offer a link that has been replaced since.
async function checkLink() {
  const shown = document.querySelector("[data-link]");
  if (!shown || document.hidden) return;
  const answer = await fetch(document.querySelector("[rel=manifest]").href, { credentials: "same-origin" });
  if (![401, 404].includes(answer.status) && (await answer.json()).start_url === shown.dataset.link) return;
  // Loading the plan again would lose what she has typed in it.
  const panel = shown.closest(".first-sight");
  if (panel) panel.remove();
  else location.reload();
}

for (const name of ["visibilitychange", "focus"]) window.addEventListener(name, () => checkLink().catch(() => {}));

const deleted = document.querySelector("[data-forget]");
if (deleted) forgetAll(deleted.dataset.forget);
