// The onlookers' screen. Nobody can scroll a television, so whatever is too long is shrunk until it fits.

import "./news.js";

const STEP = 0.93;
const SMALLEST = 0.2;

function fit() {
  for (const panel of document.querySelectorAll(".fitted")) {
    const { style } = panel.firstElementChild;
    style.zoom = 1;
    while (panel.scrollHeight > panel.clientHeight + 1 && style.zoom > SMALLEST) style.zoom *= STEP;
  }
}

document.addEventListener("caught-up", fit);
// A picture changes the height of its panel when it arrives.
document.addEventListener("load", fit, { capture: true });
window.addEventListener("resize", fit);
fit();
