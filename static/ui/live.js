// Polls the campaign's counter, and refetches every [data-live] element when it moves.

import { morph } from "./morph.js";

const POLL_MS = 1000;
const { pulse } = document.body.dataset;
let { version } = document.body.dataset;
let timer;
let failures = 0;
let ended = false;

const addresses = new WeakMap();
const loading = new WeakSet();
const outdated = new WeakSet();
const liveParts = () => document.querySelectorAll("[data-live]");

async function get(url, headers, timeout) {
  const response = await fetch(url, {
    headers: { "HX-Request": "true", ...headers },
    cache: "no-store",
    signal: AbortSignal.timeout(timeout),
  });
  if (response.status >= 500) throw new Error(response.statusText);
  const elsewhere = response.headers.get("HX-Redirect");
  if (elsewhere) location.assign(elsewhere);
  return { status: elsewhere ? 204 : response.status, text: await response.text() };
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return document.adoptNode(template.content);
}

function showGone(element) {
  element.replaceChildren(document.getElementById("gone").content.cloneNode(true));
}

// One request at a time for each part, so that an older reply never replaces a newer one.
async function refresh(part) {
  if (loading.has(part)) return void outdated.add(part);
  loading.add(part);
  outdated.delete(part);
  try {
    const url = part.dataset.live;
    const { status, text } = await get(url, { "HX-Target": part.id }, 15000);
    if (url !== part.dataset.live) outdated.add(part);
    else if (status === 200) morph(part, parse(text));
    else if (status === 404) showGone(part);
  } catch {
    return void outdated.add(part); // The next poll that gets through tries again.
  } finally {
    loading.delete(part);
  }
  if (outdated.has(part)) refresh(part);
}

function showConnection(ok) {
  failures = ok ? 0 : failures + 1;
  document.getElementById("offline").hidden = failures < 2;
}

export async function poll() {
  clearTimeout(timer);
  if (!pulse || ended || document.hidden) return;
  const began = performance.now();
  try {
    const { status, text } = await get(`${pulse}?version=${version}`, {}, 3000);
    showConnection(true);
    if (status === 404) {
      ended = true;
      return showGone(document.querySelector("main"));
    }
    const moved = status === 200 && text !== version;
    if (moved) {
      version = text;
      document.body.dispatchEvent(new Event("refresh"));
    }
    for (const part of liveParts()) if (moved || outdated.has(part)) refresh(part);
  } catch {
    showConnection(false);
  }
  clearTimeout(timer);
  timer = setTimeout(poll, POLL_MS - (performance.now() - began));
}

// A part loads when it arrives empty, or is given another address.
function loadNewParts() {
  for (const part of liveParts()) {
    const known = addresses.get(part);
    addresses.set(part, part.dataset.live);
    if (known ? known !== part.dataset.live : !part.firstElementChild) refresh(part);
  }
}

for (const name of ["morphed", "htmx:afterSettle"]) document.addEventListener(name, loadNewParts);
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("pageshow", poll);
loadNewParts();
