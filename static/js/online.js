// What a host's pages need online: her time zone, sending her link, and forgetting what she has deleted.
import { forgetAll } from "./device.js";
import { copy, sayOn, share } from "./sending.js";

// Marked on the root, which outlasts each change of page.
const marks = document.documentElement.classList;
marks.toggle("can-share", !!navigator.share);
marks.toggle("can-copy", !!navigator.clipboard);

// web/whereabouts.py reads it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone || "";
document.cookie = `bunco_zone=${zone}:${-new Date().getTimezoneOffset()}; path=/; samesite=lax`;

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-share], [data-copy]")) return;
  const { link, subject, about } = target.parentNode.dataset;
  if (target.matches("[data-copy]")) sayOn(target, await copy(link));
  else marks.toggle("can-share", await share({ title: subject, text: about, url: link }));
});

// A page that was left open must not offer a link that has been replaced since.
async function checkLink() {
  const shown = document.querySelector("[data-link][data-own]");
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
