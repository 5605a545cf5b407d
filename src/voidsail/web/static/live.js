// Keeps the page at the campaign's latest revision, through sleep and restarts.

import { morph } from "./morph.js";

const SILENCE_MS = 25_000;
const RETRY_MS = 1000;
const GLANCE_MS = 1000;

export const base = document.body.dataset.base;
export const revision = () => document.getElementById("page").dataset.revision;

const tidings = () => [...document.querySelectorAll("#news, #log")].map((one) => one.textContent).join();
const scene = () => document.getElementById("main").dataset.scene;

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
      const before = { revision: revision(), tidings: tidings(), scene: scene() };
      const waiting = document.querySelector(".roll") !== null;
      morph(document.getElementById("page"), fresh.getElementById("page"));
      if (scene() !== before.scene) window.scrollTo(0, 0);
      const moved = revision() !== before.revision;
      const detail = { moved, rolled: waiting && moved, news: tidings() !== before.tidings };
      document.dispatchEvent(new CustomEvent("caught-up", { detail }));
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

// A browser has only six connections for each server. So the tab that was used last holds the stream and
// passes its news on, and the others connect only for a glance, in case that one has gone.
const tabs = new BroadcastChannel("voidsail");
let holding = true;
let source = null;
let timer = 0;
let edition = "";

function reconnect() {
  source?.close();
  document.getElementById("adrift").hidden = false;
  clearTimeout(timer);
  timer = setTimeout(listen, RETRY_MS);
}

function listen() {
  source?.close();
  clearTimeout(timer);
  if (document.hidden) return;
  timer = setTimeout(reconnect, SILENCE_MS);
  source = new EventSource(`${base}/api/events`);
  source.addEventListener("error", reconnect);
  // The file was swapped for another, which the revision alone does not show.
  source.addEventListener("edition", (event) => {
    if (event.data !== edition) refresh();
    edition = event.data;
  });
  source.addEventListener("revision", (event) => {
    const notice = document.getElementById("adrift");
    if (event.data !== revision() || !notice.hidden) refresh();
    notice.hidden = true;
    clearTimeout(timer);
    if (holding) tabs.postMessage({ revision: event.data });
    else source.close();
    timer = holding ? setTimeout(reconnect, SILENCE_MS) : setTimeout(listen, GLANCE_MS);
  });
}

function hold() {
  holding = !document.hidden;
  if (holding) tabs.postMessage({ taken: true });
  listen();
}

tabs.addEventListener("message", ({ data }) => {
  if (!data.taken) {
    if (!document.hidden && data.revision !== revision()) refresh();
  } else if (holding) {
    holding = false;
    listen();
  }
});

document.addEventListener("visibilitychange", hold);
window.addEventListener("focus", () => holding || hold());
window.addEventListener("online", listen);
window.addEventListener("pageshow", (event) => event.persisted && hold());
window.addEventListener("pagehide", () => source?.close());
hold();
