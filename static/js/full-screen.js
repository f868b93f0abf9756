// The board's full-screen button. It stays hidden where the browser has no such thing, as on an iPhone.
const button = document.getElementById("full-screen");
const root = document.documentElement;
const enter = root.requestFullscreen || root.webkitRequestFullscreen;
const leave = document.exitFullscreen || document.webkitExitFullscreen;

const isFull = () => Boolean(document.fullscreenElement || document.webkitFullscreenElement);

button.hidden = !(enter && (document.fullscreenEnabled || document.webkitFullscreenEnabled));
button.addEventListener("click", async () => {
  try {
    await (isFull() ? leave.call(document) : enter.call(root));
  } catch (error) {
    button.textContent = "No full screen here";
  }
});
for (const type of ["fullscreenchange", "webkitfullscreenchange"]) {
  document.addEventListener(type, () => (button.textContent = isFull() ? "Leave full screen" : "Full screen"));
}
