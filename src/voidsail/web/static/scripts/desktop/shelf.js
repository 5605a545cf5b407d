// The shelf's buttons. A table has a port of its own, to which a form may not be redirected.

import { ask, Lost } from "../wire.js";

const refused = document.getElementById("refused");

function showClosed() {
  for (const part of document.querySelectorAll(".panel, #doors")) part.remove();
  document.getElementById("closed").hidden = false;
}

async function press(form) {
  const body = form.elements.file ? new FormData(form) : null;
  const response = await ask(form.getAttribute("action"), { method: "POST", body });
  const { error, address, made } = await response.json();
  if (error) throw new Error(error);
  if (address) location.assign(address);
  else if (made) location.replace(`/?${new URLSearchParams({ made })}`);
  else showClosed();
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  refused.hidden = true;
  try {
    await press(form);
  } catch (error) {
    refused.textContent =
      error instanceof Lost
        ? "No answer. If voidsail has quit, start it again."
        : `Not done: ${error.message}.`;
    refused.hidden = false;
    refused.scrollIntoView({ block: "nearest" });
  }
  form.removeAttribute("aria-busy");
});
