// Runs ahead of the page's own scripts. Time passes and requests travel only when the test says, so a seed always
// plays out the same way.
(() => {
  const real = { fetch: fetch.bind(window), setTimeout: setTimeout.bind(window), now: Date.now };
  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
  const texts = (selector, within) => all(selector, within).map((part) => part.textContent.trim());
  const skipped = () => Number(sessionStorage.skipped || 0);
  const [jobs, held] = [[], []];

  Date.now = performance.now = () => real.now() + skipped();
  // Longer timers are the poll's and a request's time limit.
  window.setTimeout = (job, ms) => (!ms ? void jobs.push(() => void job()) : ms < 2000 && real.setTimeout(job, ms));
  window.fetch = (url, options) => new Promise((resolve, reject) => jobs.push(async (wifi) => {
    const isSave = options.method === "POST";
    const fail = () => reject(new TypeError("Failed to fetch"));
    if (wifi === "down") return fail();
    const response = await real.fetch(url, options);
    const text = await response.text();
    const answer = (now) => {
      if (now === (isSave ? "slow to save" : "slow with news")) held.push(answer);
      else if (now === "down" || (now === "losing answers" && isSave)) fail();
      else resolve(Object.assign(response, { text: async () => text }));
    };
    answer(wifi);
  }));
  new MutationObserver((changes) => {
    for (const link of changes.flatMap((change) => [...change.addedNodes]).filter((node) => node.media === "not all")) {
      const loaded = new Promise((resolve) => ["load", "error"].forEach((name) => link.addEventListener(name, resolve)));
      jobs.push(() => loaded);
    }
  }).observe(document, { childList: true, subtree: true });

  window.puppet = {
    /** Longer than any guard against a double tap. */
    pause: () => (sessionStorage.skipped = skipped() + 1500),

    /** Where to tap, unless it is not showing or something lies over it. */
    aim(selector, index) {
      const target = all(selector)[index];
      if (!target || target.disabled) return null;
      puppet.pause();
      target.scrollIntoView({ block: "center" });
      const { x, y, width, height } = target.getBoundingClientRect();
      const middle = [x + width / 2, y + height / 2];
      return target.contains(document.elementFromPoint(...middle)) ? middle : null;
    },

    /** Carry requests, one at a time, until the page has no more to ask. */
    async settle(wifi, poll) {
      jobs.push(...held.splice(0));
      if (poll) jobs.push(() => puppet.pause() && dispatchEvent(new Event("online")));
      for (let turns = 0; await new Promise((resolve) => real.setTimeout(() => resolve(jobs.length))); turns++) {
        if (turns > 500) throw new Error("The page never stops asking.");
        await jobs.shift()(wifi);
      }
    },

    /** What a person can read. */
    look: () => ({
      round: Number((document.querySelector(".masthead__words").textContent.match(/round (\d+)/) || [])[1] || 0),
      cards: all(".card[data-table]").map((card) => ({
        table: Number(card.dataset.table),
        names: texts(".player__name", card),
        buncos: texts(".tally__more", card).map((label) => Number((label.match(/×\s(\d+)/) || [])[1] || 0)),
        points: all(".box", card).map((box) => box.value),
        notes: texts(".card__note", card).join(" "),
      })),
      tally: texts("#running output"),
      notices: all(".unsaved").map((notice) => ({ words: texts("h2, p", notice).join("\n"), buttons: texts("button", notice) })),
      unsent: texts("#out-of-touch:not([hidden])").join(),
    }),
  };
})();
