// Going from screen to screen without loading a page, so that sound stays unlocked and nothing flashes.
// Links and forms are the ordinary ones. A screen with scripts of its own is loaded in the ordinary way.
import { announce, here } from "./here.js";
import { morph } from "./morph.js";
import { fetchText, parse, unreachable } from "./server.js";

const SECONDS = 20;
const HOPS = 5;
const pathOf = (url) => url.pathname + url.search;
const sources = (page) => Array.from(page.querySelectorAll("script[src]"), (script) => script.getAttribute("src"));
const sheets = (page) => Array.from(page.querySelectorAll("link[rel=stylesheet]"));
let shown = pathOf(location);
let queue = Promise.resolve();
// What she has asked for and not yet been shown, oldest first.
let asked = [];
let submitter = null;
const beforeLeaving = [];

export const isVisiting = () => asked.length > 0;

/** `job` is awaited before each visit that she asks for. */
export function onLeaving(job) {
  beforeLeaving.push(job);
}

/** A screen of this night, and not a file. */
function isLive(url) {
  const { under } = here();
  return !!under && url.origin === location.origin && `${url.pathname}/`.startsWith(`${under}/`) && !/\.\w+$/.test(url.pathname);
}

/** Gives `{url, page}`, with no page if it must be loaded in the ordinary way. See web/visits.py. */
async function fetchPage(url, body, isWanted) {
  for (let hop = 0; hop < HOPS && isLive(url); hop++, body = null) {
    if (!body && !isWanted()) break;
    const { response, text } = await fetchText(url, { body, seconds: SECONDS, as: "bunco-host-visit" });
    if (response.headers.has("Location")) {
      const hash = url.hash;
      url = new URL(response.headers.get("Location"), url);
      url.hash = url.hash || hash;
      continue;
    }
    const page = parse(text);
    const live = page.getElementById("live");
    if (!live && !response.ok) {
      const sentence = page.querySelector("[role=alert]");
      if (!sentence && response.status >= 500) throw unreachable();
      const { textContent } = sentence || page.body;
      throw Object.assign(new Error(textContent), { gone: response.status === 404 });
    }
    const fits = live && live.dataset.night === here().night && sources(page).join() === sources(document).join();
    // What answers a form cannot be asked for again.
    return { url: body ? new URL(location) : url, page: fits || body ? page : null };
  }
  return { url, page: null };
}

/** Loads a page's stylesheets, switched off, and gives the way to switch over to them. */
async function dressFor(page) {
  const wanted = [];
  const loading = [];
  for (const sheet of sheets(page).reverse()) {
    let link = sheets(document).find((own) => own.getAttribute("href") === sheet.getAttribute("href"));
    if (!link) {
      link = Object.assign(document.importNode(sheet), { media: "not all" });
      loading.push(new Promise((resolve, reject) => {
        link.onload = resolve;
        link.onerror = () => reject(link.remove() || new Error("That screen did not load. Try again."));
      }));
      document.head.insertBefore(link, wanted[0] || null);
    }
    wanted.unshift(link);
  }
  await Promise.all(loading);
  return () => sheets(document).forEach((link) => (link.media = wanted.includes(link) ? "all" : "not all"));
}

/** She keeps her place in a long list, unless there is a message to read at the top. */
function keepsPlace(page) {
  const words = (of) => of.querySelector(".masthead__words").textContent;
  return words(page) === words(document) && !page.querySelector("main > .notice[role]");
}

function replaceScreen(page, top) {
  for (const part of document.querySelectorAll("body > :not(#notices)")) part.remove();
  document.body.prepend(...page.body.children);
  document.body.className = page.body.className;
  // As a page load would, this starts a screen reader again from the top.
  const heading = document.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus();
  window.scrollTo(0, top);
}

/** `how` is "asked", "back", "moved" (the room has), or "changed" (the same screen, with other facts). */
async function go(url, body, how, isWanted) {
  const { url: at, page } = await fetchPage(new URL(url, location), body, isWanted);
  const dress = page && (await dressFor(page));
  if (!isWanted()) return;
  if (!page) return how === "asked" ? location.assign(at) : loadInPlace(at);
  const samePath = pathOf(at) === shown;
  const inPlace = how === "changed" && at.pathname === new URL(shown, location).pathname;
  const stays = samePath && keepsPlace(page);
  const leftAt = window.pageYOffset;
  const top = stays ? leftAt : (how === "back" && history.state && history.state.top) || 0;
  dress();
  document.title = page.title;
  if (inPlace) for (const part of ["header", "main"]) morph(document.querySelector(part), page.querySelector(part));
  else replaceScreen(page, top);
  shown = pathOf(at);
  if (how === "asked" && !samePath) {
    history.replaceState({ top: leftAt }, "");
    history.pushState(null, "", shown);
  } else if (!inPlace || !samePath) {
    history.replaceState(history.state, "", shown);
  }
  announce("page", { how: how === "changed" && !inPlace ? "moved" : how });
  // Only a real jump scrolls to a fragment and makes it the `:target`.
  if (at.hash && !inPlace && !stays && !top) location.replace(at.hash);
}

function loadInPlace(url) {
  history.replaceState(null, "", url);
  location.reload();
}

/** Her own tap. Each form is sent, in order, and only the last one's screen is shown. A double tap is one. */
export function visit(url, body = null, how = "asked") {
  const request = `${how} ${url} ${body}`;
  if (asked[asked.length - 1] === request) return queue;
  const isWanted = () => asked.length === 1;
  asked.push(request);
  document.documentElement.classList.add("visiting");
  queue = queue
    .then(() => Promise.all(beforeLeaving.map((job) => job())))
    .then(() => go(url, body, how, isWanted))
    .catch((error) => (error.gone && how === "back" ? go(here().under, null, how, isWanted) : Promise.reject(error)))
    .catch((error) => {
      // Back has already changed the address, which must not name a screen that is not showing.
      if (how === "back") history.pushState(null, "", shown);
      announce("failed", error.message);
    })
    .then(() => {
      asked = asked.slice(1);
      document.documentElement.classList.toggle("visiting", isVisiting());
    });
  return queue;
}

/** The room's doing. It gives way to anything that she asks for meanwhile. */
export function follow(url, how, isStillWanted) {
  return go(url, null, how, () => !isVisiting() && isStillWanted());
}

export const showing = () => shown;

/** Gives the screen that is showing another address of its own. */
export function goBy(path) {
  if (path === shown) return;
  shown = path;
  history.replaceState(history.state, "", path + location.hash);
}

window.addEventListener("click", (event) => {
  submitter = event.target.closest("button, [type=submit]");
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.href);
  if (link.target || link.hasAttribute("download") || !isLive(url) || (url.hash && pathOf(url) === shown)) return;
  event.preventDefault();
  visit(url);
});

window.addEventListener("submit", (event) => {
  const form = event.target;
  const url = new URL(form.getAttribute("action") || shown, location);
  if (event.defaultPrevented || form.getAttribute("method") !== "post" || form.hasAttribute("enctype") || !isLive(url)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (submitter && submitter.form === form && submitter.name) body.append(submitter.name, submitter.value);
  visit(url, body);
});

window.addEventListener("popstate", () => {
  if (pathOf(location) !== shown || asked.some((request) => request.startsWith("back"))) visit(location.href, null, "back");
});
