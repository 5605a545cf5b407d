// Keeps the page at the campaign's latest revision, through sleep and restarts.

import { morph } from "./morph.js";

const SILENCE_MS = 25_000;
const RETRY_MS = 1000;

export const base = document.body.dataset.base;
export const revision = () => document.getElementById("page").dataset.revision;

export async function fetchPage(address) {
  const response = await fetch(address, { headers: { Accept: "text/html" } });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

let running = null;
let wanted = false;

async function catchUp() {
  try {
    while (wanted) {
      wanted = false;
      const fresh = await fetchPage(location.href);
      document.title = fresh.title;
      morph(document.getElementById("page"), fresh.getElementById("page"));
    }
  } catch {
    reconnect();
  } finally {
    running = null;
  }
}

/** Resolves once the page shows what the server has now. */
export function refresh() {
  wanted = true;
  running ??= catchUp();
  return running;
}

let source = null;
let timer = 0;

function reconnect() {
  source?.close();
  document.getElementById("adrift").hidden = false;
  clearTimeout(timer);
  timer = setTimeout(listen, RETRY_MS);
}

function listen() {
  source?.close();
  clearTimeout(timer);
  // A browser has only six connections for each server, so a tab that is out of sight gives its own up.
  if (document.hidden) return;
  timer = setTimeout(reconnect, SILENCE_MS);
  source = new EventSource(`${base}/api/events`);
  source.addEventListener("error", reconnect);
  source.addEventListener("revision", (event) => {
    const notice = document.getElementById("adrift");
    if (event.data !== revision() || !notice.hidden) refresh();
    notice.hidden = true;
    clearTimeout(timer);
    timer = setTimeout(reconnect, SILENCE_MS);
  });
}

document.addEventListener("visibilitychange", listen);
window.addEventListener("online", listen);
window.addEventListener("pageshow", (event) => event.persisted && listen());
window.addEventListener("pagehide", () => source?.close());
listen();
