// Asks how many dates only where there is more than one.
import "./pdf-progress.js";

const repeat = document.getElementById("repeat");
const showCount = () => (document.getElementById("count").parentNode.hidden = repeat.value === "never");
repeat.addEventListener("change", showCount);
showCount();
