// A picture that is chosen, dropped or pasted goes on the thing under it, or else becomes a handout.

import { dialog } from "../dialog.js";
import { send } from "../orders.js";
import { base } from "../wire.js";

const CHOOSER = "input[data-picture-of]";

// A kind that the table refuses is sent too, since the refusal says what to do instead.
export const isPicture = (file) => file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);

function add(files, of) {
  for (const file of files) {
    const body = new FormData();
    body.set("file", file);
    body.set("of", of);
    send(`${base}/command/picture/add`, body);
  }
}

/** The part of the page that stands for one thing, if the element is in such a part. */
function thingAt(element) {
  let part = element?.closest(".battle-ship, article, li, .panel");
  while (part && !part.matches(".battle-ship, .panel") && !part.querySelector(CHOOSER)) {
    part = part.parentElement.closest("article, li, .panel");
  }
  const choosers = [...(part?.querySelectorAll(CHOOSER) ?? [])];
  const isOwn = (chooser) => chooser.closest("article, li, .panel") === part;
  return part?.matches(".battle-ship") || choosers.some(isOwn) ? part : null;
}

function subjectOf(thing) {
  if (thing?.dataset.ship) return `id:${thing.dataset.ship}`;
  return thing?.querySelector(CHOOSER).dataset.pictureOf ?? "";
}

function mark(thing) {
  document.querySelector(".taking-picture")?.classList.remove("taking-picture");
  thing?.classList.add("taking-picture");
}

// With a form open, or before there is a campaign, files are left to the script that fills forms.
const canAdd = () => !dialog.open && !document.getElementById("start-crew");

document.addEventListener("change", ({ target }) => {
  if (!target.matches(CHOOSER)) return;
  add([...target.files], target.dataset.pictureOf);
  target.value = "";
});

function onDragOver(event) {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!canAdd() || !items.length || !items.every((item) => item.type.startsWith("image/"))) return;
  event.preventDefault();
  event.stopPropagation();
  mark(thingAt(event.target) ?? document.getElementById("main"));
}

function onDrop(event) {
  mark(null);
  const files = [...event.dataTransfer.files];
  const isPage = (file) => document.getElementById("gallery") && /\.(txt|md)$/i.test(file.name);
  if (!canAdd() || !files.length || !files.every((file) => isPicture(file) || isPage(file))) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.remove("dropping");
  add(files, subjectOf(thingAt(event.target)));
}

document.addEventListener("dragover", onDragOver, { capture: true });
document.addEventListener("drop", onDrop, { capture: true });
document.addEventListener("dragleave", (event) => event.relatedTarget || mark(null));

// Some browsers offer a picture that is dragged within the page as a file, which would add it again.
document.addEventListener("dragstart", (event) => event.target.closest?.(".thumb") && event.preventDefault());

document.addEventListener("paste", (event) => {
  const files = [...event.clipboardData.files].filter(isPicture);
  // Cells that are copied from a spreadsheet come with a picture of themselves.
  const typing = event.target.matches?.("input, textarea") && event.clipboardData.getData("text/plain");
  if (!canAdd() || !files.length || typing) return;
  event.preventDefault();
  const pointedAt = [...document.querySelectorAll(":hover")].at(-1);
  add(files, subjectOf(thingAt(document.querySelector(":focus-visible")) ?? thingAt(pointedAt)));
});
