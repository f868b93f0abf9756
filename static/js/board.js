// The board: follows the room, turns its own pages, counts down to a move, and cheers each Bunco once.
import { hear } from "./bell.js";
import { forgetPlans, layOut, showPage } from "./board-pages.js";
import { fit, fitAll, onReshape } from "./fit.js";
import "./full-screen.js";
import { celebrate, endEntrance } from "./reveal.js";
import { ask, isGone, poll, say } from "./server.js";

const PAGE_MS = 6000;
const CHEER_MS = 4000;
const SUSPENSE_MS = 700;
const scene = document.getElementById("scene");
const flourish = document.getElementById("flourish");
let news = JSON.parse(scene.dataset.news);
const cheered = new Set(Object.keys(news.buncos));
let page = 0;
let turning = null;
let cheering = null;
let moveAt = null;

const lists = () => scene.querySelectorAll(".board__list");
const title = () => scene.querySelector("h1").textContent;
// The stylesheet decides. On a phone the board scrolls instead.
const fillsScreen = () => getComputedStyle(scene).position === "fixed";

function arrange() {
  endEntrance();
  fitAll();
  lists().forEach((list) => layOut(list, fillsScreen()));
  lists().forEach((list) => showPage(list, page));
}

function startPages() {
  page = 0;
  clearInterval(turning);
  turning = setInterval(() => {
    page++;
    lists().forEach((list) => showPage(list, page));
  }, PAGE_MS);
}

function draw(html) {
  const was = title();
  scene.innerHTML = html;
  if (title() !== was || scene.querySelector(".stage")) startPages();
  arrange();
  celebrate(true);
}

function countDown() {
  const banner = document.getElementById("moving");
  if (!banner) return;
  const left = Math.ceil((moveAt - Date.now()) / 1000);
  say(banner, left > 0 ? `Moving in ${left}…` : "Moving…");
}

function cheer({ round, buncos }) {
  // One that was tapped by mistake and taken back must not use up the cheer for a real one.
  cheered.forEach((bunco) => bunco.startsWith(`${round}/`) && !buncos[bunco] && cheered.delete(bunco));
  const fresh = Object.keys(buncos).filter((bunco) => !cheered.has(bunco));
  // Once the room is moving, people need their seats more than a cheer.
  if (!Object.keys(buncos).length) flourish.hidden = true;
  if (!fresh.length) return;
  fresh.forEach((bunco) => cheered.add(bunco));
  const names = Array.from(new Set(fresh.map((bunco) => buncos[bunco])));
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  const rollers = flourish.querySelector("span");
  rollers.textContent = names.slice(0, 3).join(", ") + more;
  flourish.hidden = false;
  fit(rollers);
  clearTimeout(cheering);
  cheering = setTimeout(() => (flourish.hidden = true), CHEER_MS);
}

function show() {
  moveAt = Date.now() + news.moving_in * 1000;
  countDown();
  hear(news);
  cheer(news);
}

async function catchUp() {
  const fresh = await ask(`${scene.dataset.changes}?since=${news.mark}`);
  if (!fresh) return;
  if (fresh.scene !== news.scene) draw(fresh.scene);
  news = fresh;
  show();
}

startPages();
arrange();
onReshape(() => {
  forgetPlans();
  arrange();
});
celebrate(false);
show();
setInterval(countDown, 250);
const hurry = poll(catchUp, (trouble) => {
  // The page that then opens offers a way back.
  if (isGone || trouble === scene.dataset.ended) return location.reload();
  Object.assign(document.getElementById("out-of-touch"), { hidden: !trouble, textContent: trouble });
});
// Or the host's own screen would tell the winner well before the room's.
setInterval(() => scene.querySelector(".stage--waiting") && fillsScreen() && !document.hidden && hurry(), SUSPENSE_MS);
