// Sends commands. Each names the revision on the screen, so a stale page changes nothing.

import { refresh, revision } from "./live.js";
import { release, restore, typedIn } from "./morph.js";
import { basisOf, keepAnswer, makeWay, refuse, say, show, uncover, warn } from "./report.js";
import { ask, Backoff, base, Lost, parse, sleep } from "./wire.js";

// The same order given again this soon is the other half of a double tap.
const ECHO_MS = 400;

// A browser may send a request again by itself when a connection drops.
const SENT_BEFORE = 208;
const FAULT = 500;
const UNSURE = "It may have been done, so look before you try again.";

const given = new Set();
let queue = Promise.resolve();

function save(blob, disposition) {
  const link = document.createElement("a");
  link.download = decodeURIComponent(disposition.split("''")[1]);
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

const placeOf = (form) => document.getElementById(form?.dataset.into);

async function checkUploads(body) {
  const files = [...body.values()].filter((value) => value instanceof File);
  const limit = Number(document.getElementById("page").dataset.uploadBytes);
  if (files.reduce((sum, file) => sum + file.size, 0) > limit) {
    throw new Error(`that upload is too large; the limit is ${limit / 1e6} MB`);
  }
  // Sending a file that cannot be read fails just as a lost connection does.
  for (const file of files) {
    await file.arrayBuffer().catch(() => {
      throw new Error(
        `${file.name} cannot be read: it is a folder, is locked, or has changed; choose it again`,
      );
    });
  }
}

/** Put away the form of an order that was carried out, and show the campaign as it is now. */
function finish(form) {
  if (form) release(form);
  form?.closest("dialog")?.close("done");
  form?.dispatchEvent(new Event("done"));
  return refresh();
}

/** Wait for the table to say what became of an order whose answer was lost. */
async function fetchOutcome(receipt) {
  const retries = new Backoff();
  for (;;) {
    const response = await ask(`${base}/receipt?${new URLSearchParams(receipt)}`).catch(() => null);
    const outcome = response?.ok ? (await response.json()).outcome : null;
    if (outcome && outcome !== "running") return outcome;
    const inTouch = new Promise((done) => document.addEventListener("caught-up", done, { once: true }));
    await Promise.race([inTouch, sleep(retries.next())]);
  }
}

async function reportLostOrder(receipt, form, cause) {
  warn(`No answer yet: ${cause}. Asking whether it was done…`, placeOf(form));
  const outcome = await fetchOutcome(receipt);
  if (outcome === "done") {
    await finish(form);
    say("Done. Only the answer was lost.", placeOf(form));
  } else if (outcome === "not done") {
    say(`${cause}, and nothing was changed; try again`, placeOf(form), true);
  } else {
    warn(`No answer: ${cause}. ${UNSURE}`, placeOf(form));
  }
}

async function post(action, body, receipt, form, quiet) {
  if (!form?.matches("[data-any-size]")) await checkUploads(body);
  makeWay();
  const basis = basisOf(placeOf(form));
  const response = await ask(action, { method: "POST", body, headers: { "Voidsail-Order": receipt.order } });
  if (response.status === SENT_BEFORE) throw new Lost("the connection dropped");
  if (response.status === FAULT) {
    await refresh();
    return warn(`${(await response.json()).error}. ${UNSURE}`, placeOf(form));
  }
  if (!response.ok) {
    const { error, pieces } = await response.json();
    throw Object.assign(new Error(error), { pieces });
  }
  const place = placeOf(form);
  const disposition = response.headers.get("Content-Disposition");
  if (disposition) return say(`Downloaded ${save(await response.blob(), disposition)}.`, place);
  // Only the game master's commands have something to show. A roll or a first run answers in JSON.
  const silent = !response.headers.get("Content-Type").includes("html");
  const changed = response.headers.has("Voidsail-Changed");
  const closing = changed && form?.closest("dialog");
  const sceneWasOpen = document.getElementById("to-scene");
  if (changed) {
    if (silent) place?.replaceChildren();
    await finish(form);
  }
  // A scene is played on the bridge, whose card says all that the answer would.
  const toScene = changed && !sceneWasOpen && document.getElementById("to-scene");
  if (toScene) return document.getElementById("scene") ? undefined : toScene.submit();
  const outcome = response.headers.get("Voidsail-Changed");
  if (silent || (quiet && outcome !== "stopped")) return;
  show(parse(await response.text()).body.childNodes, closing ? null : place, { lasting: !changed });
  if (!changed) keepAnswer(place, basis);
  // A long answer ends with its outcome, but that of a file begins with what the file brought.
  const lines = [...document.querySelectorAll("#report .answer > *, #report tr")];
  if (outcome === "read") lines[0]?.scrollIntoView({ block: "nearest" });
  else if (changed) lines.at(-1)?.scrollIntoView({ block: "nearest" });
}

async function attempt(action, body, form, quiet) {
  form?.setAttribute("aria-busy", "true");
  if (!body.has("revision")) body.set("revision", revision());
  const receipt = { order: Math.random().toString(36).slice(2), revision: revision() };
  try {
    await post(action, body, receipt, form, quiet);
  } catch (error) {
    if (form?.matches("[data-auto]")) release(form);
    await refresh();
    // Later orders do not wait for this one's outcome.
    if (error instanceof Lost) reportLostOrder(receipt, form, error.message);
    else refuse(error, placeOf(form), { action, body, form });
  }
  form?.removeAttribute("aria-busy");
  if (!form?.closest("dialog")) uncover(form);
  document.querySelector("#station .refusal")?.scrollIntoView({ block: "nearest" });
}

// An empty file field gives a nameless file that is new each time.
const fileKey = (file) => file.name && [file.name, file.lastModified];

/** Orders are sent one at a time, each after the page has caught up with the one before. */
export function send(action, body, { form, quiet, repeat } = {}) {
  const fields = [...body].filter(([name]) => name !== "revision");
  const plain = JSON.stringify([action, fields], (_, value) =>
    value instanceof File ? fileKey(value) : value,
  );
  const order = repeat ? Symbol(plain) : plain;
  if (given.has(order)) return;
  given.add(order);
  document.body.dataset.busy = "";
  queue = queue.then(() => attempt(action, body, form, quiet));
  Promise.all([queue, sleep(ECHO_MS)]).then(() => {
    given.delete(order);
    if (!given.size) delete document.body.dataset.busy;
  });
}

/** Resolves once every order so far has been sent, and the page shows what came of it. */
export const settled = () => queue;

export function fieldsOf(form) {
  const body = new FormData(form);
  // One list can stand for several fields, as saves and skills do.
  for (const { value } of form.querySelectorAll("[data-pair]")) if (value) body.set(...value.split("="));
  return body;
}

const boxesOf = (form) => [...form.querySelectorAll("input[required]")];

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const body = fieldsOf(form);
  // Safari before 16.4 ignores a submitter that is given to FormData, and a preview would then be saved.
  if (submitter?.name) body.append(submitter.name, submitter.value);
  for (const { name, value, dataset } of form.querySelectorAll("[data-prefix]"))
    body.set(name, dataset.prefix + value);
  if (submitter?.matches("[data-total]"))
    body.set("roll", body.get("roll").replace(/^(?=\s*-?\d+\s*$)/, "="));
  if (form.dataset.auto === "together") {
    const boxes = boxesOf(form);
    if (!boxes.some(typedIn)) return;
    for (const box of boxes) if (!typedIn(box)) body.delete(box.name);
  }
  // A blank field counts as not given, so text that was there and has been wiped is sent as a space.
  const texts = form.querySelectorAll("textarea[name]:not([required], [data-whole])");
  for (const { name, value, defaultValue } of texts) {
    body.set(name, value === defaultValue ? "" : value || " ");
  }
  const [quiet, repeat] = ["[data-quiet]", "[data-repeat]"].map((mark) => form.matches(mark));
  send(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), body, { form, quiet, repeat });
});

document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-auto]")) return;
  if (target.matches("input[required]") && !target.value.trim()) restore(target);
  else if (target.form.dataset.auto !== "together") target.form.requestSubmit();
});

// Boxes that depend on each other are sent as one order, when the last of them is left.
document.addEventListener("focusout", ({ target: { form }, relatedTarget }) => {
  if (form?.dataset.auto === "together" && !form.contains(relatedTarget)) form.requestSubmit();
});

// Once a roll has been typed, disable the buttons that would throw it away.
function guardRoll() {
  const boxes = [...document.querySelectorAll("#roll [name=roll]")];
  for (const button of document.querySelectorAll("#roll button")) {
    const ownBox = button.closest(".roll").querySelector("[name=roll]");
    const typed = (ownBox ? [ownBox] : boxes).some((box) => box.value.trim());
    if (button.form === ownBox?.form) button.classList.toggle("primary", typed);
    else button.disabled = typed;
  }
}

for (const name of ["input", "caught-up"]) document.addEventListener(name, guardRoll);

// By the second click of a pair, the button may have become another one.
let firstOfPair = "";
document.addEventListener("click", (event) => {
  const button = event.target.closest("form[method=post]:not([data-repeat]) button:not([type=button])");
  if (event.detail > 1 && button) {
    event.preventDefault();
    if (button.textContent !== firstOfPair)
      say("that tap came too soon after the last; tap again if you meant it", placeOf(button.form), true);
  } else {
    firstOfPair = event.target.closest("button")?.textContent;
  }
});

document.addEventListener("keydown", (event) => {
  const hasty = event.repeat || event.target.matches("[data-deliberate] input");
  if (hasty && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

// An answer is about the form as it was sent, so it goes when the form is changed. Odds go stale instead.
document.addEventListener("input", ({ target: { form } }) => {
  const place = placeOf(form);
  if (place?.matches("[data-basis] [data-asked-on]")) keepAnswer(place, "another question");
  else if (!form?.closest(".roll")) place?.replaceChildren();
});
