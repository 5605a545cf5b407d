// Where answers and refusals are shown.

const BRIEF_LETTERS = 300;
const report = document.getElementById("report");
let timer = 0;

export function dismiss() {
  clearTimeout(timer);
  report.querySelector(".answer").replaceChildren();
}

/** Show nodes in `place`, or else in the corner, where a brief answer goes away by itself. */
export function show(nodes, place, { lasting = false } = {}) {
  dismiss();
  (place ?? report.querySelector(".answer")).replaceChildren(...nodes);
  if (place?.closest("dialog")) place.scrollIntoView({ block: "nearest" });
  const letters = report.textContent.replace(/\s+/g, " ").length;
  if (!place && !lasting && letters < BRIEF_LETTERS) timer = setTimeout(dismiss, 3000 + 30 * letters);
}

export function say(text, place, refused = false) {
  const line = document.createElement("p");
  line.className = refused ? "refusal" : "";
  (text[0].toUpperCase() + text.slice(1)).split("`").forEach((part, index) => {
    const piece = document.createElement(index % 2 ? "code" : "span");
    piece.textContent = part;
    line.append(piece);
  });
  show([line], place, { lasting: refused });
}

report.querySelector("button").addEventListener("click", dismiss);
for (const name of ["pointerenter", "focusin"]) report.addEventListener(name, () => clearTimeout(timer));
document.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
