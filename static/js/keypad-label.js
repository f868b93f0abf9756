// The line over a keypad that says whose number is being typed.
import { fit } from "./fit.js";
import { say } from "./server.js";

export function label(line, heading, whose) {
  say(line.children[0], heading);
  say(line.children[1], whose);
  // Measuring is slow on a page of many tables. A line that was drawn afresh has lost this mark with its size.
  if (line.dataset.fitted === line.textContent) return;
  line.dataset.fitted = line.textContent;
  fit(line);
}
