// Copies a recap or a link with one tap.
import { say } from "./report.js";

// A page on plain http, as with --lan, has no navigator.clipboard.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", button.dataset.copy);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  say(done ? "Copied." : "this browser would not copy it", null, !done);
});
