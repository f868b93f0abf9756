// Keeping the page in step with the room. web/news.py says what the news holds.
import { hear } from "./bell.js";
import { announce, here, on } from "./here.js";
import { morph } from "./morph.js";
import { ask, gone, parse, poll } from "./server.js";
import { outbox } from "./slips.js";
import { follow, isVisiting, showing } from "./visits.js";

// The screen is not changed under someone who has tapped this recently.
const BUSY_MS = 1000;
// A backup from elsewhere may have another night at this address.
const SWAPPED = "A backup was restored, and this night is not in it. To get it back, see Files and backups.";
let page = null;
let tappedAt = 0;

function arrive() {
  const { changes, news, mark, watches, follows } = here();
  const drawn = changes && JSON.parse(news);
  page = changes && {
    changes,
    follows,
    watches: watches.split(" ").filter(Boolean),
    news: drawn || { mark: Number(mark) },
    // A page that came with no news needs the bell's count and the clock.
    since: drawn ? drawn.mark : -1,
  };
  if (drawn) take(drawn);
}

function take(news) {
  hear(news);
  announce("news", news);
  outbox.askAgain();
}

async function catchUp() {
  outbox.flush();
  const asking = page;
  const isCurrent = () => asking === page && !isVisiting();
  if (!asking || !isCurrent()) return;
  const news = await ask(`${asking.changes}${asking.changes.includes("?") ? "&" : "?"}since=${asking.since}`);
  if (!news || !isCurrent()) return;
  if (news.night && news.night !== here().night) throw gone(SWAPPED);
  const differs = (name) => news[name] !== asking.news[name];
  hear(news);
  if (asking.follows && differs("stage")) {
    if (Date.now() - tappedAt > BUSY_MS) await follow(asking.follows, "moved", isCurrent);
  } else if (outbox.inDoubt) {
    // This news is asked for again once the tap has its answer.
  } else if (asking.watches.some(differs) || news.mark < asking.since) {
    await follow(showing(), "changed", isCurrent);
  } else {
    asking.since = news.mark;
    for (const part of Array.from(parse(news.parts || "").body.children)) {
      const old = document.getElementById(part.id);
      if (old) morph(old, part);
    }
    announce("cards", news.cards || []);
    take(news);
  }
}

export function startFollowing() {
  on("page", arrive);
  document.addEventListener("click", () => (tappedAt = Date.now()), true);
  announce("page", { how: "loaded" });
  const hurry = poll(catchUp, (trouble) => announce("touch", trouble));
  on("hurry", hurry);
  on("printed", () => follow(showing(), "changed", () => true).catch(hurry));
  on("answer", ({ slip }) => slip.state === "disputed" || setTimeout(hurry));
}
