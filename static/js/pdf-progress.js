// Shows that a PDF is being made, and opens it when it is ready.
import { ask } from "./server.js";

function noteBeside(link, text, kind) {
  const place = link.closest(".buttons, .notice") || link;
  let note = place.nextElementSibling;
  if (!note || !note.hasAttribute("data-progress")) {
    note = document.createElement("p");
    note.setAttribute("data-progress", "");
    note.setAttribute("role", "status");
    place.after(note);
  }
  note.className = `notice notice--${kind}`;
  note.textContent = text;
  return note;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-pdf]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.classList.contains("button--working")) return;
  link.classList.add("button--working");
  const note = noteBeside(link, "Making the PDF…", "message");
  let seconds = 0;
  const clock = setInterval(() => (note.textContent = `Making the PDF… ${++seconds} s`), 1000);
  try {
    // A setting that was changed a moment ago belongs in this PDF.
    await window.stationerySaved;
    const { url } = await ask(link.href, { seconds: 200 });
    note.remove();
    location.href = url;
  } catch (error) {
    noteBeside(link, error.message, "problem");
  }
  clearInterval(clock);
  link.classList.remove("button--working");
});
