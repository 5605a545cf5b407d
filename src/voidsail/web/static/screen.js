// The game master's conveniences: forms in a dialog, browsing in place, the battle map and dropped files.

import { base, fetchPage, refresh } from "./live.js";
import { send } from "./orders.js";
import { say } from "./report.js";

const dialog = document.getElementById("dialog");

async function openForm(address) {
  const form = (await fetchPage(address).catch(() => null))?.querySelector("form.command");
  if (!form) return say("That form could not be opened; is `voidsail serve` still running?", null, true);
  dialog.querySelector(".inside").replaceChildren(form);
  dialog.showModal();
  const controls = [...form.querySelectorAll(":scope > .fields :is(input, select, textarea)")];
  (controls.find((control) => !control.value) ?? form.querySelector("button.primary")).focus();
}

function another(button) {
  const last = button.previousElementSibling;
  const copy = last.cloneNode(true);
  const controls = [copy, ...copy.querySelectorAll("*")].filter((node) => node.matches("input, select"));
  for (const control of controls) {
    control.removeAttribute("id");
    control.value = "";
  }
  last.after(copy);
  controls[0].focus();
}

function fight(verb, values) {
  send(`${base}/command/battle/${verb}`, new URLSearchParams(values), { quiet: verb === "move" });
}

async function browse(address, remember) {
  history[remember ? "pushState" : "replaceState"](null, "", address);
  await refresh();
  if (remember) document.querySelector("[data-chosen]")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const near = (selector) => event.target.closest(selector);
  if (near("a[data-form]")) {
    event.preventDefault();
    openForm(near("a").getAttribute("href"));
  } else if (near("[data-stay] a, a[data-stay]")) {
    event.preventDefault();
    browse(near("a").getAttribute("href"), true);
  } else if (near("[data-another]")) {
    another(near("[data-another]"));
  } else if (near("[data-print]")) {
    window.print();
  } else if (near(".battle-reach") && event.detail < 2) {
    fight("move", { path: near(".battle-reach").dataset.path });
  } else if (near(".battle-ship:not(.battle-current)") && event.detail < 2) {
    fight("act", { action: "fire", targets: near(".battle-ship").dataset.name });
  }
});

for (const name of ["input", "submit"]) {
  document.addEventListener(name, (event) => {
    const form = name === "input" ? event.target.form : event.target;
    if (!form?.matches("[data-browse]")) return;
    event.preventDefault();
    browse(`?${new URLSearchParams(new FormData(form))}`, false);
  });
}

window.addEventListener("popstate", refresh);
dialog.addEventListener("close", () => dialog.querySelector(".inside").replaceChildren());

const dropped = (event) =>
  event.dataTransfer.types.includes("Files") && !event.target.matches?.("input[type=file]") && !dialog.open;

document.addEventListener("dragover", (event) => {
  document.body.classList.toggle("dropping", dropped(event));
  if (dropped(event)) event.preventDefault();
});

document.addEventListener(
  "dragleave",
  (event) => event.relatedTarget || document.body.classList.remove("dropping"),
);

document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!dropped(event)) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const system = files.length === 1 && /\.toml$/i.test(files[0].name);
  // Before there is a campaign, the files go into the form that will make it.
  const waiting = document.getElementById(system ? "start-system" : "start-crew");
  if (waiting) {
    waiting.files = event.dataTransfer.files;
    return waiting.focus();
  }
  const body = new FormData();
  for (const file of files) body.append(system ? "file" : "files", file);
  send(`${base}/command/${system ? "system/add" : "import"}`, body);
});
