// A TV showing its code, until the host has typed it.
import { ask, poll, say } from "./server.js";

const { code, changes, again } = document.getElementById("code").dataset;
const notice = document.getElementById("out-of-touch");
let leaving = false;

async function check() {
  if (leaving || (await ask(changes)).code === code) return;
  leaving = true;
  location.replace(again);
}

poll(check, (trouble) => {
  say(notice, trouble);
  notice.hidden = !trouble;
});
