// A player's station: the pilot steers by tapping the map, and then confirming.
import "./abilities.js";
import "./sheet.js";
import "./news.js";
import "./orders.js";
import { say } from "./report.js";

// The pixels to each unit of a zoomed battle map, which make a hex big enough to tap.
const HEX_SCALE = 0.8;

const answer = () => document.getElementById("station-answer");

// The hex that has been tapped, until the move is confirmed or the game moves on.
let picked = null;

function pick(hex) {
  const form = document.getElementById("confirm-move");
  picked = form ? hex : null;
  for (const shape of document.querySelectorAll("[data-steer] .battle-reach"))
    shape.classList.toggle("picked", shape.dataset.hex === picked);
  if (!form) return;
  form.hidden = !picked;
  form.elements.to.value = picked ?? "";
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-steer]")) return;
  pick(target.closest(".battle-reach")?.dataset.hex ?? null);
  answer().replaceChildren();
  if (!picked) say("that hex is not in reach; tap a lit one", answer(), true);
  (picked ? document.getElementById("confirm-move") : answer()).scrollIntoView({ block: "nearest" });
});

document.addEventListener("reset", ({ target }) => target.id === "confirm-move" && pick(null));

const battlePanes = () => document.querySelectorAll(".zoomable .pane:has(.battle-chart)");

function sizeMaps() {
  for (const pane of battlePanes()) {
    const { width } = pane.querySelector(".battle-chart").viewBox.baseVal;
    // The page's own attributes are patched at each update, so the size is kept outside it.
    document.body.style.setProperty("--battle-width", `${width * HEX_SCALE}px`);
  }
}

/** Bring the ship whose turn it is, or else the middle of the map, to the middle of its pane. */
function centre(pane) {
  const [spot, frame] = [pane.querySelector(".battle-current") ?? pane.querySelector("svg"), pane].map(
    (part) => part.getBoundingClientRect(),
  );
  pane.scrollBy(
    spot.left + spot.width / 2 - (frame.left + frame.width / 2),
    spot.top + spot.height / 2 - (frame.top + frame.height / 2),
  );
}

const centreAll = () => battlePanes().forEach(centre);

document.addEventListener("change", ({ target }) => {
  const map = target.closest(".zoomable");
  if (map) centre(map.querySelector(".pane"));
});

document.addEventListener("caught-up", ({ detail }) => {
  pick(detail.moved ? null : picked);
  sizeMaps();
  if (!detail.moved) return;
  centreAll();
  // A refusal is stale once the game has moved on.
  if (!("busy" in document.body.dataset)) answer()?.replaceChildren();
});

sizeMaps();
centreAll();
