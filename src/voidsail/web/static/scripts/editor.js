// The editor of a scene, a plan's step or a ruling: its lists, its card, and the draft that outlives a reload.

import { addItem, fill, itemsOf, pairs, tableOf } from "./boxes.js";
import { fieldsOf } from "./orders.js";
import { ask, parse } from "./wire.js";

const CARD_MS = 250;
const DRAFT = `draft of ${location.pathname}${location.search}`;
const writing = document.getElementById("writing");

document.addEventListener("formdata", ({ target: form, formData }) => {
  for (const list of form.querySelectorAll("[data-list][name]")) {
    for (const table of itemsOf(list).map((item) => tableOf(item))) {
      formData.append(list.name, list.name === "cast" ? `${table.role}=${table.name}` : pairs(table));
    }
  }
});

let cardTimer = 0;
let latestCard = 0;

/** A card that cannot be drawn leaves the last one in sight, under the reason. */
async function drawCard(card) {
  const [body, turn] = [fieldsOf(card.closest("form")), ++latestCard];
  const response = await ask(card.dataset.card, { method: "POST", body }).catch(() => null);
  const text = response?.ok ? await response.text() : (await response?.json())?.error;
  if (turn !== latestCard || !response) return;
  const [reason, drawn] = card.children;
  reason.hidden = response.ok;
  if (response.ok) drawn.replaceChildren(...parse(text).body.childNodes);
  else reason.textContent = text;
}

function redraw(form) {
  const card = form?.querySelector("[data-card]");
  if (!card) return;
  for (const roll of form.querySelectorAll("[data-roll]")) {
    for (const part of roll.closest(".choice").querySelectorAll("[data-if-rolled]"))
      part.disabled = !roll.value;
  }
  for (const list of form.querySelectorAll("[data-most]")) {
    list.querySelector(":scope > [data-add]").hidden = itemsOf(list).length >= Number(list.dataset.most);
  }
  clearTimeout(cardTimer);
  cardTimer = setTimeout(() => drawCard(card), CARD_MS);
}

function changed(form) {
  redraw(form);
  if (writing && form?.contains(writing)) {
    const draft = { from: writing.dataset.boxes, boxes: tableOf(writing, true) };
    sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  }
}

function add(adder) {
  const item = addItem(adder.parentElement, adder.value);
  adder.value = "";
  changed(adder.form);
  item.querySelector("input:not([hidden]), select")?.focus();
}

document.addEventListener("input", ({ target }) => changed(target.form));
document.addEventListener(
  "change",
  ({ target }) => target.matches("[data-add]") && target.value && add(target),
);
document.addEventListener("caught-up", ({ detail }) => {
  if (detail.moved) redraw(document.querySelector("[data-card]")?.closest("form"));
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("button[data-add]")) add(target);
  if (target.matches("[data-discard]")) sessionStorage.removeItem(DRAFT);
  const item = target.closest("[data-remove]")?.closest("[data-table]");
  if (item) {
    const list = item.parentElement;
    item.remove();
    changed(list.form);
    list.querySelector(":scope > [data-add]").focus();
  }
});

if (writing) {
  const form = writing.closest("form");
  const draft = JSON.parse(sessionStorage.getItem(DRAFT));
  // A draft is of no use once the scene that it began from has been changed elsewhere.
  fill(writing, draft?.from === writing.dataset.boxes ? draft.boxes : JSON.parse(writing.dataset.boxes));
  redraw(form);
  let then = "";
  form.addEventListener("submit", ({ submitter }) => {
    then = submitter.dataset.then;
  });
  form.addEventListener("done", () => {
    sessionStorage.removeItem(DRAFT);
    location.assign(then);
  });
  // Enter in a one-line box would save half a scene, and leave the page.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
}
