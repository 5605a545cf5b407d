// Keeps each creature's chance in sight while a check is being filled in.
import { fieldsOf } from "./orders.js";
import { ask, parse } from "./wire.js";

const NOT_ASKED = ["ask", "id", "story", "deals", "target", "effect"];

let latest = 0;

document.addEventListener("input", async ({ target }) => {
  const form = target.form;
  if (!form?.dataset.odds) return;
  // Naming a creature unticks the groups, and ticking a group unticks the creatures.
  if (target.name === "who" && (target.checked || (target.type === "text" && target.value))) {
    const group = (box) => box.value.startsWith("@");
    for (const box of form.querySelectorAll("[name=who]:checked"))
      box.checked = group(box) ? box === target : !group(target);
  }
  const dc = form.elements.dc;
  if (target.matches("[data-pair]") && !(target.value && dc.value)) dc.value = target.value && dc.placeholder;
  const [body, turn, place] = [fieldsOf(form), ++latest, form.querySelector("#check-odds")];
  for (const name of NOT_ASKED) body.delete(name);
  if (form.dataset.who) body.set("who", form.dataset.who);
  if (!body.has("save") && !body.has("skill")) return place.replaceChildren();
  const response = await ask(form.dataset.odds, { method: "POST", body }).catch(() => null);
  const text = response?.ok ? await response.text() : (await response?.json())?.error;
  if (turn !== latest) return;
  place.replaceChildren(...(response?.ok ? parse(text).body.childNodes : [text ?? ""]));
});
