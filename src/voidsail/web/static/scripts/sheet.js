// A character's sheet: shows each bonus as the boxes are filled in, and sends the ticks as fields.

import { isChanged } from "./morph.js";

const all = (within, selector) => [...within.querySelectorAll(selector)];
const signed = (number) => (number < 0 ? `${number}` : `+${number}`);

// Marked as typed, the value outlives the page's next update.
function put(control, values) {
  Object.assign(control, values).dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "put" }));
}

const rowsOf = (sheet) =>
  all(sheet, "[data-figure]").map((row) => ({
    key: row.dataset.figure,
    ability: row.dataset.of,
    isSave: "save" in row.dataset,
    trained: row.querySelector("[data-trained]"),
    expert: row.querySelector("[data-expert]"),
    bonus: row.querySelector("[data-bonus]"),
  }));

const classesOf = (sheet) => sheet.querySelector("[name=classes]");

function showBonuses(sheet) {
  const level = (classesOf(sheet).value.match(/\d+/g) ?? []).reduce((sum, part) => sum + Number(part), 0);
  const proficiency = Number(sheet.dataset.proficiency || Math.floor((Math.max(1, level) + 7) / 4));
  for (const { ability, isSave, trained, expert, bonus } of rowsOf(sheet)) {
    const score = Number(sheet.querySelector(`[name=${ability}]`).value) || 10;
    const ticks = expert?.checked ? 2 : Number(trained.checked);
    const extra = Number(isSave ? sheet.dataset.saveBonus : sheet.dataset.checkBonus);
    bonus.placeholder = signed(Math.floor((score - 10) / 2) + ticks * proficiency + extra);
  }
}

/** The first class ticks its saves, unless the character had a class, or the saves were ticked by hand. */
function tickClassSaves(sheet) {
  if (classesOf(sheet).defaultValue || sheet.savesByHand) return;
  const first = classesOf(sheet)
    .value.toLowerCase()
    .match(/\b(?!level|lvl)[a-z]{3,}/)?.[0];
  const saves = new Map(Object.entries(JSON.parse(sheet.dataset.classSaves))).get(first) ?? [];
  for (const { key, trained } of rowsOf(sheet).filter((row) => row.isSave)) {
    put(trained, { checked: trained.defaultChecked || saves.includes(key) });
  }
}

/** Expertise is two ticks. A typed figure would hide the effect of a tick, so it is wiped. */
function followTick(sheet, tick) {
  const row = rowsOf(sheet).find(({ trained, expert }) => tick === trained || tick === expert);
  if (!row) return;
  sheet.savesByHand ||= row.isSave;
  if (tick === row.expert && tick.checked) put(row.trained, { checked: true });
  if (tick === row.trained && row.expert && !tick.checked) put(row.expert, { checked: false });
  put(row.bonus, { value: "" });
}

document.addEventListener("input", ({ target, detail }) => {
  const sheet = target.closest("[data-sheet]");
  if (!sheet || detail === "put") return;
  if (target === classesOf(sheet)) tickClassSaves(sheet);
  followTick(sheet, target);
  showBonuses(sheet);
});

document.addEventListener("caught-up", () => all(document, "[data-sheet]").forEach(showBonuses));

/** The typed figure is the whole bonus, so a bonus to every save is taken off before it is stored. */
function statedBonus(sheet, { key, isSave, bonus }) {
  const typed = bonus.value.trim().replace("−", "-");
  return `${key}=${typed ? Number(typed) - (isSave ? Number(sheet.dataset.saveBonus) : 0) : "none"}`;
}

function gathered(sheet) {
  const rows = rowsOf(sheet);
  const isNew = sheet.dataset.sheet === "new" && classesOf(sheet).value.trim();
  const ticked = isNew || all(sheet, "[data-trained], [data-expert]").some(isChanged);
  const keysWith = (tick) => (ticked ? rows.filter((row) => row[tick]?.checked).map((row) => row.key) : []);
  const stated = (saves) =>
    rows.filter((row) => row.isSave === saves && isChanged(row.bonus)).map((row) => statedBonus(sheet, row));
  const ships = sheet.querySelector("[data-ships]");
  return {
    trained: ticked ? ["none", ...keysWith("trained")] : [],
    expert: keysWith("expert"),
    save: stated(true),
    skill: stated(false),
    ship_proficient: isChanged(ships) ? [ships.checked] : [],
  };
}

// An edit sends only what was changed, so that it undoes nothing that happened while the form was open.
document.addEventListener("formdata", ({ target: form, formData }) => {
  for (const sheet of all(form, "[data-sheet]")) {
    for (const [name, values] of Object.entries(gathered(sheet))) formData.append(name, values.join(","));
    for (const control of sheet.dataset.sheet === "edit" ? all(sheet, "[name]") : []) {
      if (!isChanged(control)) formData.delete(control.name);
      else if (!control.value.trim()) formData.set(control.name, "none");
    }
  }
});
