// Brings a page up to date in place, so that focus, open folds and half-typed text survive.

const edited = new WeakSet();

document.addEventListener("input", ({ target }) => {
  // Choosing one radio button changes the others of its name too.
  const kin = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  for (const control of kin) edited.add(control);
});

export const typedIn = (control) => edited.has(control);

export function isChanged(control) {
  if (control.options) return !control.selectedOptions[0].defaultSelected;
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

export function restore(control) {
  edited.delete(control);
  control.value = control.defaultValue;
}

/** Let the next update overwrite what was typed into a form. */
export function release(form) {
  for (const control of form.elements) edited.delete(control);
}

function copyAttributes(old, fresh) {
  // Only the reader opens and closes a <details>, so its `open` is left alone.
  const isFold = (name) => name === "open" && old.localName === "details";
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isFold(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isFold(name)) old.setAttribute(name, value);
  }
}

// A form's `id` property is its field of that name, if it has one.
const idOf = (node) => node.getAttribute?.("id");

const alike = (old, fresh) => old.nodeName === fresh.nodeName && idOf(old) === idOf(fresh);

function morphChildren(old, fresh) {
  const wanted = new Set([...fresh.children].map(idOf));
  for (const child of [...old.children]) {
    if (idOf(child) && !wanted.has(idOf(child))) child.remove();
  }
  let next = old.firstChild;
  const removeUpTo = (end) => {
    while (next !== end) {
      const skipped = next;
      next = next.nextSibling;
      skipped.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    let match = next;
    while (match && !alike(match, child)) match = idOf(child) || !idOf(match) ? match.nextSibling : null;
    if (!match) {
      old.insertBefore(child, next);
      continue;
    }
    removeUpTo(match);
    next = match.nextSibling;
    morph(match, child);
  }
  removeUpTo(null);
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  const control = old.matches("input:not([type=file]), select, textarea");
  const { value, checked } = control && edited.has(old) ? old : fresh;
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  if (control && old.value !== value) old.value = value;
  if (control && old.checked !== checked) old.checked = checked;
}
