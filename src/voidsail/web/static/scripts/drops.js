// Files and folders that are dropped on the game master's page. Each is previewed in the form that reads it.

import { dialog, openForm } from "./dialog.js";
import { isPicture } from "./pictures/adding.js";
import { say } from "./report.js";
import { base } from "./wire.js";

// A file that cannot be read is named when its form is sent.
const startOf = (file, bytes) =>
  file
    .slice(0, bytes)
    .text()
    .catch(() => "");

const isExport = async (file) => /"format":\s*"voidsail campaign"/.test(await startOf(file, 200));

// A story has a name before any heading, which house rules and plain scenes lack, and parts that a system lacks.
const isStory = (text) =>
  /^\s*name\s*=/im.test(text.split(/^\s*\[/m, 1)[0]) &&
  /^\s*\[+\s*(places|factions?|person|people|monsters?|ships?|plans?|scenes?)\s*[.\]]/im.test(text);

async function commandFor(file) {
  if (isPicture(file)) return "picture/add";
  const text = await startOf(file, 1e6);
  if (!/\.toml$/i.test(file.name)) return /"numberOfDays"/.test(text) ? "calendar/set" : "import";
  // A system may hold a calendar of its own, under a heading.
  if (/^\s*(\[\[\s*months?\s*\]\]|months?\s*=)/im.test(text.split(/^\s*\[calendar\]/m, 1)[0]))
    return "calendar/set";
  if (isStory(text)) return "story/start";
  if (/^\s*\[\s*scenes?\b/im.test(text)) return "scene/load";
  return document.getElementById("rules") ? "rules/set" : "system/add";
}

const isNote = (path) => /\.(md|markdown|txt)$/i.test(path) && !path.includes("/.");

/** A folder's notes as one drop. Each is named by its path, as two notes in a vault may share a name. */
function folderDrop(name, notes) {
  const files = notes.map(([path, file]) => new File([file], path));
  return { name, command: "import", files: files.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

async function notesUnder(entry) {
  if (entry.isFile)
    return isNote(entry.fullPath)
      ? [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]]
      : [];
  const [reader, found] = [entry.createReader(), []];
  // A folder gives its entries in batches, and then an empty one.
  const nextBatch = () => new Promise((...ends) => reader.readEntries(...ends));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch())
    found.push(...batch.filter(({ name }) => !name.startsWith(".")).map(notesUnder));
  return (await Promise.all(found)).flat();
}

async function dropOf(file, entry) {
  if (entry?.isDirectory) return folderDrop(file.name, await notesUnder(entry).catch(() => []));
  return { name: file.name, command: await commandFor(file), files: [file] };
}

// A closed dialog is empty, so the refusal then goes to the foot of the screen.
const refuse = (why) => say(why, dialog.querySelector(".answer"), true);

const sayNoNotes = ({ name }) =>
  refuse(`no notes (.md, .markdown, .txt) could be read in ${name}; choose the files in it instead`);

/** Add files to those in a field, if it has room. A file of the same name is a newer copy, and replaces it. */
function add(input, files) {
  const names = new Set(files.map(({ name }) => name));
  const all = [...[...input.files].filter(({ name }) => !names.has(name)), ...files];
  if (all.length > 1 && !input.multiple) return false;
  const held = new DataTransfer();
  for (const kept of all) held.items.add(kept);
  input.files = held.files;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

function preview(input) {
  input.closest("details")?.setAttribute("open", "");
  const button = input.form.querySelector("[name=dry_run]");
  if (button) input.form.requestSubmit(button);
}

// Files that wait for the dialog to be free, each with its command.
let waiting = [];
let opening = false;

/** Move the waiting files that `fit` into the open form, and say which still wait. */
function fill(input, fit) {
  const count = waiting.length;
  waiting = waiting.filter((drop) => !(fit(drop) && add(input, drop.files)));
  if (waiting.length < count) preview(input);
  const names = waiting.map(({ name }) => name).join(", ");
  dialog.querySelector("#waiting-files").textContent = names && `Next, when this form closes: ${names}`;
}

async function previewNext() {
  if (opening || dialog.open || !waiting.length) return;
  const { command } = waiting[0];
  opening = true;
  const form = await openForm(`${base}/${command === "import" ? "form" : "command"}/${command}`);
  opening = false;
  if (form) fill(form.querySelector("input[type=file]"), (drop) => drop.command === command);
  else waiting = [];
}

dialog.addEventListener("close", previewNext);

function dropOnForm(drops) {
  const input = dialog.querySelector("input[type=file]");
  if (!input) return refuse("this form takes no file; close it first");
  // An empty field takes whatever is dropped on it. After that, only the form's own kind of file joins.
  const [empty, action] = [!input.files.length, input.form.getAttribute("action")];
  const replaces = (drop) => [...input.files].some((held) => held.name === drop.name);
  waiting.push(...drops);
  fill(
    input,
    (drop) => drops.includes(drop) && (empty || replaces(drop) || action.endsWith(`/${drop.command}`)),
  );
}

const START_FIELDS = { "system/add": "start-system", import: "start-crew" };

/** Before there is a campaign, files go into the form that will make it. */
async function dropOnFirstPage(drops) {
  if (drops.length === 1 && (await isExport(drops[0].files[0]))) {
    const input = document.getElementById("start-export");
    input.value = "";
    add(input, drops[0].files);
    return input.form.requestSubmit();
  }
  const left = [];
  for (const { name, files, command } of drops) {
    const input = document.getElementById(START_FIELDS[command]);
    if (input && add(input, files)) input.focus();
    else left.push(name);
  }
  if (left.length) refuse(`start with one system and a crew, and drop ${left.join(", ")} afterwards`);
}

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

// The browser itself fills an empty file field, but it would replace the files of one that has some.
const isDropForScript = (event) => holdsFiles(event) && event.target.files?.length !== 0;

document.addEventListener("dragover", (event) => {
  document.body.classList.toggle("dropping", isDropForScript(event) && !dialog.open);
  if (isDropForScript(event)) event.preventDefault();
});

document.addEventListener(
  "dragleave",
  (event) => event.relatedTarget || document.body.classList.remove("dropping"),
);

document.addEventListener("drop", async (event) => {
  document.body.classList.remove("dropping");
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  if (!isDropForScript(event) && !items.some((item) => item.webkitGetAsEntry()?.isDirectory)) return;
  event.preventDefault();
  const drops = await Promise.all(items.map((item) => dropOf(item.getAsFile(), item.webkitGetAsEntry())));
  const empty = drops.find(({ files }) => !files.length);
  if (empty) return sayNoNotes(empty);
  if (dialog.open) return dropOnForm(drops);
  if (document.getElementById("start-crew")) return dropOnFirstPage(drops);
  // A roster may name the places of a system that was dropped with it, so imports come last.
  waiting.push(...drops.sort((a, b) => (a.command === "import") - (b.command === "import")));
  previewNext();
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[webkitdirectory]") || !target.files.length) return;
  const chosen = [...target.files].map((file) => [`/${file.webkitRelativePath}`, file]);
  const notes = chosen.filter(([path]) => isNote(path));
  const drop = folderDrop(chosen[0][0].split("/")[1], notes);
  target.value = "";
  if (notes.length) dropOnForm([drop]);
  else sayNoNotes(drop);
});
