// Keeps the page at the campaign's latest revision, through sleep and restarts.

import { morph } from "./morph.js";

const SILENCE_MS = 25_000;
const RETRY_MS = 1000;
const GLANCE_MS = 1000;
const POLL_MS = 1000;
const PROXIED = location.protocol === "https:";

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
    document.getElementById("adrift").hidden = false;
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
let edition = "0";
let flowing = false;

function reconnect() {
  source?.close();
  flowing = false;
  clearTimeout(timer);
  timer = setTimeout(listen, RETRY_MS);
}

function hear(news) {
  const notice = document.getElementById("adrift");
  if (news.revision !== revision() || news.edition !== edition || !notice.hidden) refresh();
  notice.hidden = true;
  edition = news.edition;
}

// A proxy may hold the stream back or cut it, so the page also asks for itself.
async function poll() {
  if (!document.hidden && (!flowing || PROXIED)) {
    try {
      const response = await fetch(`${base}/api/revision`, { signal: AbortSignal.timeout?.(SILENCE_MS) });
      // The link has been withdrawn.
      if (response.status === 403) return location.reload();
      const news = await response.json();
      if (!response.ok) throw new Error(news.error);
      hear({ revision: String(news.revision ?? ""), edition: String(news.edition) });
    } catch {
      document.getElementById("adrift").hidden = false;
    }
  }
  setTimeout(poll, POLL_MS);
}

function listen() {
  source?.close();
  clearTimeout(timer);
  if (document.hidden) return;
  timer = setTimeout(reconnect, SILENCE_MS);
  source = new EventSource(`${base}/api/events`);
  source.addEventListener("error", reconnect);
  // The file was swapped for another, or a link was withdrawn, which the revision alone does not show.
  let latest = "0";
  source.addEventListener("edition", (event) => {
    latest = event.data;
  });
  source.addEventListener("revision", (event) => {
    flowing = true;
    hear({ revision: event.data, edition: latest });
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
setTimeout(poll, POLL_MS);
