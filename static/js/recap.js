// Copies or shares the recap as she has edited it.
import { copyFrom, sayOn, share } from "./sending.js";

const box = document.getElementById("recap");
const marks = document.documentElement.classList;

function follow() {
  for (const link of document.querySelectorAll("[data-body]")) {
    const text = link.protocol === "mailto:" ? box.value.replace(/\n/g, "\r\n") : box.value;
    link.href = link.href.replace(/body=.*/, () => `body=${encodeURIComponent(text)}`);
  }
  box.rows = 4;
  while (box.scrollHeight > box.clientHeight && box.rows < 80) box.rows++;
}

if (box) {
  marks.toggle("shares", !!navigator.share);
  const copy = document.querySelector("[data-copy-recap]");
  copy.addEventListener("click", async () => sayOn(copy, await copyFrom(box)));
  document.querySelector("[data-send]").addEventListener("click", async () => {
    marks.toggle("shares", await share({ text: box.value }));
  });
  box.addEventListener("input", follow);
  window.addEventListener("load", follow);
}
