// Brings the page up to the campaign's latest revision.

import { morph } from "./morph.js";
import { ask, Backoff, parse } from "./wire.js";

// Safari throws an error if the address is changed more than 100 times in 30 seconds.
const ADDRESS_MS = 500;

export const revision = () => document.getElementById("page").dataset.revision;

export function showAdrift(adrift) {
  document.getElementById("adrift").hidden = !adrift;
}

const newsText = () => [...document.querySelectorAll("#news, #log")].map((part) => part.textContent).join();
const scene = () => document.getElementById("main").dataset.scene;

export async function fetchPage(address) {
  const response = await ask(address, { headers: { Accept: "text/html" } });
  return { status: response.status, page: parse(await response.text()) };
}

// Where a slider or a search box has taken the page, until the address bar is told.
let browsed = null;
let addressTimer = 0;

function forgetBrowsed() {
  clearTimeout(addressTimer);
  browsed = null;
}

function writeAddress() {
  if (browsed) history.replaceState(null, "", browsed);
  forgetBrowsed();
}

/** Change the page's address. With `remember`, the browser's Back button returns to the one before. */
export function setAddress(address, remember) {
  if (remember) {
    writeAddress();
    history.pushState(null, "", address);
  } else {
    clearTimeout(addressTimer);
    browsed = address;
    addressTimer = setTimeout(writeAddress, ADDRESS_MS);
  }
}

window.addEventListener("popstate", forgetBrowsed);

function showPage(fresh) {
  document.title = fresh.title;
  const before = { revision: revision(), newsText: newsText(), scene: scene() };
  const waiting = document.querySelector(".roll") !== null;
  morph(document.getElementById("page"), fresh.getElementById("page"));
  if (scene() !== before.scene) window.scrollTo(0, 0);
  const moved = revision() !== before.revision;
  const detail = { moved, rolled: waiting && moved, news: newsText() !== before.newsText };
  document.dispatchEvent(new CustomEvent("caught-up", { detail }));
}

const retries = new Backoff();
let retryTimer = 0;
let running = null;
let wanted = false;

async function catchUp() {
  let failed = false;
  clearTimeout(retryTimer);
  try {
    while (wanted) {
      wanted = false;
      const { status, page } = await fetchPage(browsed ?? location.href);
      failed = status >= 500;
      showAdrift(false);
      showPage(page);
    }
  } catch {
    failed = true;
    showAdrift(true);
  }
  running = null;
  if (failed) retryTimer = setTimeout(refresh, retries.next());
  else retries.reset();
}

/** Resolves once the page shows what the server has now. */
export function refresh() {
  wanted = true;
  running ??= catchUp();
  return running;
}
