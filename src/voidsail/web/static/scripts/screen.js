// The game master's conveniences: links that open forms, browsing in place, and the battle map.

import "./abilities.js";
import "./check.js";
import "./copy.js";
import { openForm } from "./dialog.js";
import "./drops.js";
import "./editor.js";
import "./forms.js";
import { refresh, setAddress } from "./live.js";
import { release } from "./morph.js";
import "./melee.js";
import "./menu.js";
import "./news.js";
import { send, settled } from "./orders.js";
import "./sheet.js";
import { base } from "./wire.js";

function addAnother(button) {
  const last = button.previousElementSibling;
  const copy = last.cloneNode(true);
  const controls = [copy, ...copy.querySelectorAll("*")].filter((node) => node.matches("input, select"));
  for (const control of controls) {
    control.removeAttribute("id");
    control.value = "";
    control.checked = false;
  }
  last.after(copy);
  controls[0].dispatchEvent(new Event("input", { bubbles: true }));
  controls[0].focus();
}

function sendBattleOrder(verb, values) {
  send(`${base}/command/battle/${verb}`, new URLSearchParams(values), { quiet: verb === "move" });
}

// The address decides what is shown, so controls that browse follow it, whatever was typed in them.
function followAddress() {
  for (const form of document.querySelectorAll("[data-browse]")) release(form);
  return refresh();
}

async function browse(address, remember) {
  setAddress(address, remember);
  await (remember ? followAddress() : refresh());
  if (remember) document.querySelector("[data-chosen]")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const near = (selector) => event.target.closest(selector);
  if (near("a[data-form]")) {
    event.preventDefault();
    const link = near("a");
    // An order that is on its way may change the values that the form shows.
    settled().then(() => openForm(link.getAttribute("href")));
  } else if (near("[data-stay] a, a[data-stay]")) {
    event.preventDefault();
    browse(near("a").getAttribute("href"), true);
  } else if (near("[data-another]")) {
    addAnother(near("[data-another]"));
  } else if (near("[data-print]")) {
    window.print();
  } else if (near(".battle-reach") && event.detail < 2) {
    sendBattleOrder("move", { path: near(".battle-reach").dataset.path });
  } else if (near(".battle-foe") && event.detail < 2) {
    const action = document.querySelector(".battle-current.battle-monster") ? "maul" : "fire";
    sendBattleOrder("act", { action, targets: `id:${near(".battle-ship").dataset.ship}` });
  }
});

// A party is usually of one level, so the first character's level is the rest's until theirs are picked.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "hero_level") return;
  const [first, ...rest] = target.form.querySelectorAll("[name=hero_level]");
  if (target !== first) target.dataset.picked = "true";
  else for (const level of rest) if (!level.dataset.picked) level.value = first.value;
});

for (const name of ["input", "submit"]) {
  document.addEventListener(name, (event) => {
    const form = name === "input" ? event.target.form : event.target;
    if (!form?.matches("[data-browse]")) return;
    event.preventDefault();
    browse(`?${new URLSearchParams(new FormData(form))}`, false);
  });
}

window.addEventListener("popstate", followAddress);
