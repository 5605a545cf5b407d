// Where answers and refusals are shown.

const BRIEF_LETTERS = 300;
const report = document.getElementById("report");
let timer = 0;

export function dismiss() {
  clearTimeout(timer);
  report.querySelector(".answer").replaceChildren();
}

/** Show nodes in `place`, or else at the foot of the screen, where a brief answer goes away by itself. */
export function show(nodes, wanted, { lasting = false } = {}) {
  // A form's own place is gone once its dialog has closed.
  const place = wanted?.isConnected ? wanted : null;
  dismiss();
  (place ?? report.querySelector(".answer")).replaceChildren(...nodes);
  if (place?.closest("dialog")) place.scrollIntoView({ block: "nearest" });
  const letters = report.textContent.replace(/\s+/g, " ").length;
  if (!place && !lasting && letters < BRIEF_LETTERS) timer = setTimeout(dismiss, 3000 + 30 * letters);
}

/** `files` are names that keep their small letter at the start of a sentence. */
export function say(text, place, refused = false, files = []) {
  const line = document.createElement("p");
  line.className = refused ? "refusal" : "";
  const first = files.some((name) => text.startsWith(name)) ? text[0] : text[0].toUpperCase();
  (first + text.slice(1)).split("`").forEach((part, index) => {
    const piece = document.createElement(index % 2 ? "code" : "span");
    piece.textContent = part;
    line.append(piece);
  });
  show([line], place, { lasting: refused });
}

document.addEventListener("caught-up", ({ detail }) => {
  if (!detail.rolled) return;
  const news = detail.news && document.getElementById("news");
  show(news ? news.cloneNode(true).children : [], null, { lasting: true });
});

report.querySelector("button").addEventListener("click", dismiss);
for (const name of ["pointerenter", "focusin"]) report.addEventListener(name, () => clearTimeout(timer));
document.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
