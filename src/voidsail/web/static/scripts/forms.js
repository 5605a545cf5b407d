// The forms of web/forms: what an edit sends, and the way out of one.

import { dialog } from "./dialog.js";
import { isChanged } from "./morph.js";

// An edit sends only what was changed, so that it undoes nothing that happened while the form was open.
document.addEventListener("formdata", ({ target: form, formData }) => {
  if (!form.matches("[data-changes]")) return;
  const controls = [...form.querySelectorAll(".fields [name]")];
  for (const { name, dataset } of controls) {
    if (!controls.some((control) => control.name === name && isChanged(control))) formData.delete(name);
    else if (dataset.wiped && !formData.get(name)?.trim()) formData.set(name, dataset.wiped);
  }
});

// A browser cannot point at a box that is folded away.
document.addEventListener(
  "invalid",
  ({ target }) => target.closest("details")?.setAttribute("open", ""),
  true,
);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-cancel]")) dialog.close();
});
