// Runs before anything is drawn, on every screen. Like all our scripts, it keeps to what Safari 12.2 knows.
(function () {
  document.documentElement.classList.add("js");

  // The path that this host's pages are under. A laptop's have none.
  const online = document.documentElement.dataset.online || "";

  // A double tap's second half would land on whatever the next screen has in the same place.
  const DOUBLE_TAP_MS = 450;
  let earlier = null;
  let latest = null;
  // Nor was any tap meant for a screen that has this moment come up by itself.
  let cameUpAt = -Infinity;
  try {
    earlier = JSON.parse(sessionStorage.getItem(`${online}tap`));
  } catch (error) {
    // With no storage, the server's own checks still make a repeat harmless.
  }

  document.addEventListener("click", (event) => {
    const tap = { at: Date.now(), x: event.clientX, y: event.clientY };
    const near = earlier && Math.abs(tap.x - earlier.x) + Math.abs(tap.y - earlier.y) < 40;
    const tooSoon = performance.now() - cameUpAt < DOUBLE_TAP_MS;
    if (event.detail && (tooSoon || (near && tap.at - earlier.at < DOUBLE_TAP_MS))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    // A menu, too, comes up under the finger.
    earlier = event.target.closest(".menu summary") ? tap : null;
    latest = tap;
    try {
      sessionStorage.setItem(`${online}tap`, JSON.stringify(tap));
    } catch (error) {
      // As above.
    }
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (menu.contains(event.target) && !event.target.matches(".menu, .menu__close")) continue;
      for (const part of [menu, ...menu.querySelectorAll("details")]) part.open = false;
    }
  }, true);

  document.addEventListener("page", ({ detail }) => {
    if (detail && detail.how === "asked") earlier = latest;
    if (detail && detail.how === "moved") cameUpAt = performance.now();
  });

  // Safari brings back a page as it was left, however stale.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted && !document.querySelector("[data-live-form]")) location.reload();
  });
})();
