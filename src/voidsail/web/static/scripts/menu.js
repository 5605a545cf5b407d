// The menu beside the tabs, and its switch for the workings.

import { refresh } from "./live.js";

// A browser keeps a cookie for 400 days at most.
const KEPT_SECONDS = 400 * 86_400;

const openMenu = () => document.querySelector("#menu[open]");

document.addEventListener("change", ({ target }) => {
  if (target.id !== "workings") return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https, which a table at home lacks
  document.cookie = `voidsail-workings=on; path=/; samesite=lax; max-age=${target.checked ? KEPT_SECONDS : 0}`;
  refresh();
});

for (const name of ["click", "focusin"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.closest("#menu")) openMenu()?.removeAttribute("open");
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !openMenu()) return;
  openMenu().querySelector("summary").focus();
  openMenu().removeAttribute("open");
});
