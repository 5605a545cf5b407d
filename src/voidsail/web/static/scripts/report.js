// Where answers and refusals are shown.

const BRIEF_LETTERS = 300;
// What is sent with an order, but is none of its fields.
const UNSHOWN = ["revision", "labels", "dry_run"];
const report = document.getElementById("report");
let timer = 0;
let rollNews = false;

export function dismiss() {
  clearTimeout(timer);
  rollNews = false;
  report.querySelector(".answer").replaceChildren();
  delete report.querySelector(".answer").dataset.askedOn;
}

/** Make way for an order's answer. One that was asked for stays until another takes its place. */
export function makeWay() {
  if (!report.querySelector("[data-asked-on]")) dismiss();
}

const letters = () => report.textContent.replace(/\s+/g, " ").length;

function fade() {
  rollNews = false;
  timer = setTimeout(dismiss, 3000 + 30 * Math.min(letters(), BRIEF_LETTERS));
}

/** Scroll a row of buttons out from under the answer. */
export function uncover(row) {
  if (!row?.isConnected) return;
  const [box, over] = [row, report].map((part) => part.getBoundingClientRect());
  const hidden =
    box.bottom > over.top && box.top < over.bottom && box.right > over.left && box.left < over.right;
  const page = document.getElementById("page");
  const scroller = getComputedStyle(page).overflowY === "auto" ? page : window;
  if (hidden && box.height < over.top / 2) scroller.scrollBy(0, box.bottom - over.top + 8);
}

/** Show nodes in `place`, or else at the foot of the screen, where a brief answer goes away by itself. */
export function show(nodes, wanted, { lasting = false } = {}) {
  // A form's own place is gone once its dialog has closed.
  const place = wanted?.isConnected ? wanted : null;
  if (place) makeWay();
  else dismiss();
  delete place?.dataset.askedOn;
  (place ?? report.querySelector(".answer")).replaceChildren(...nodes);
  if (place?.closest("dialog")) place.scrollIntoView({ block: "nearest" });
  if (!place && !lasting && letters() < BRIEF_LETTERS) fade();
  uncover(document.getElementById("passing"));
}

function line(text, className) {
  return Object.assign(document.createElement("p"), { textContent: text, className });
}

/** Say something that stays until it is dismissed. */
export function warn(text, place) {
  show([line(text, "refusal")], place, { lasting: true });
}

export function say(text, place, refused = false) {
  if (refused) warn(`Not done: ${text}`, place);
  else show([line(text, "")], place);
}

/** A link to the form of a refused order, with all that was sent and the `field` that the refusal names. */
function formWith(field, action, body) {
  const sent = [...body].filter(([name, value]) => typeof value === "string" && !UNSHOWN.includes(name));
  return `${action}?${new URLSearchParams(body.has(field) ? sent : [...sent, [field, ""]])}`;
}

/** Show a refusal, with a button for each thing that it advises. A field that is in sight needs none. */
export function refuse({ message, pieces = [{ text: message }] }, place, { action, body, form }) {
  const said = line("Not done: ", "refusal");
  for (const { text, address, opens_form, field } of pieces) {
    const inSight = field && form?.querySelector(`[name="${field}"]:not([type=hidden])`);
    const href = field && !inSight && action.includes("/command/") ? formWith(field, action, body) : address;
    const link = Object.assign(document.createElement("a"), { textContent: text, href });
    if (opens_form || field) {
      link.className = "button small";
      link.dataset.form = "";
    }
    inSight?.closest("details")?.setAttribute("open", "");
    said.append(href ? link : text);
  }
  show([said], place, { lasting: true });
}

// An answer that was asked for stays. Its place may name what it rests on, or else that is the whole campaign.
export const basisOf = (place) =>
  place?.closest("[data-basis]")?.dataset.basis ?? document.getElementById("page").dataset.revision;

const keyOf = (place) => `answer ${location.pathname} ${document.title} ${place.id}`;

function markIfStale(place) {
  place.querySelector(":scope > .stale")?.remove();
  if (!place.firstChild || place.dataset.askedOn === basisOf(place)) return;
  place.prepend(line("Stale: things have changed since this was worked out. Ask again.", "warning stale"));
}

/** Note what the answer in `place` rests on. One with a basis of its own is kept from page to page. */
export function keepAnswer(wanted, basis) {
  const place = wanted?.isConnected ? wanted : report.querySelector(".answer");
  place.dataset.askedOn = basis;
  place.querySelector(":scope > .stale")?.remove();
  if (place.closest("[data-basis]"))
    sessionStorage.setItem(keyOf(place), JSON.stringify([basis, place.innerHTML]));
  markIfStale(place);
}

function reviewAnswers() {
  const unasked = "[data-basis] .answer[data-keep]:not([data-asked-on], :has(.refusal))";
  for (const place of document.querySelectorAll(unasked)) {
    const kept = sessionStorage.getItem(keyOf(place));
    if (kept) [place.dataset.askedOn, place.innerHTML] = JSON.parse(kept);
  }
  document.querySelectorAll("[data-asked-on]").forEach(markIfStale);
}

document.addEventListener("caught-up", reviewAnswers);
reviewAnswers();

// A roll's result stays on the screen until the game moves on.
document.addEventListener("caught-up", ({ detail }) => {
  if (detail.rolled) {
    const news = detail.news && document.getElementById("news");
    show(news ? news.cloneNode(true).children : [], null, { lasting: true });
    rollNews = true;
  } else if (detail.moved && rollNews) {
    fade();
  }
});

report.querySelector("button").addEventListener("click", dismiss);
for (const name of ["pointerenter", "focusin"]) report.addEventListener(name, () => clearTimeout(timer));
document.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
