// Polls the campaign's counter, and refetches every [data-live] element when it moves.

import { morph } from "./morph.js";

const POLL_MS = 1000;
const MOST_PARTS = 12;
const { pulse } = document.body.dataset;
let { version } = document.body.dataset;
let timer;
let failures = 0;
let ended = false;
let loading = false;

const addresses = new WeakMap();
const outdated = new WeakSet();
const retry = new WeakSet(); // These wait for the next poll that gets through.
const liveParts = () => [...document.querySelectorAll("[data-live]")];

async function get(url, timeout) {
  const response = await fetch(url, {
    headers: { "HX-Request": "true" },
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

// A part with data-live-form depends on the form around it, whose values go in the query.
function addressOf(part) {
  if (!("liveForm" in part.dataset)) return part.dataset.live;
  const query = new URLSearchParams(new FormData(part.closest("form")));
  for (const name of ["csrfmiddlewaretoken", "token", ...part.dataset.liveForm.split(" ")]) query.delete(name);
  return `${part.dataset.live}?${query}`;
}

function show(part, address, [status, html]) {
  if (!part.isConnected) return;
  // While its form waits for a reply of its own, there is no telling which of the two is newer.
  const racing = "liveForm" in part.dataset && part.closest("form").matches(".htmx-request, :has(.htmx-request)");
  if (status >= 500 || racing) retry.add(part);
  else if (address !== addressOf(part)) outdated.add(part);
  else if (status === 200) morph(part, parse(html));
  else if (status === 404) showGone(part);
}

// One request at a time, for all the outdated parts, so that an older reply never replaces a newer.
async function refresh() {
  const parts = liveParts().filter((part) => outdated.has(part)).slice(0, MOST_PARTS);
  if (loading || !parts.length) return;
  loading = true;
  try {
    for (const part of parts) outdated.delete(part);
    const wanted = parts.map(addressOf);
    const query = new URLSearchParams(wanted.map((address) => ["part", address]));
    const { status, text } = await get(`${document.body.dataset.parts}?${query}`, 15000);
    if (status === 200) JSON.parse(text).parts.forEach((reply, n) => show(parts[n], wanted[n], reply));
  } catch {
    for (const part of parts) retry.add(part);
  }
  loading = false;
  refresh();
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
    const { status, text } = await get(pulse, 3000);
    showConnection(true);
    if (status === 404) {
      ended = true;
      return showGone(document.querySelector("main"));
    }
    const moved = status === 200 && text !== version;
    if (moved) version = text;
    for (const part of liveParts()) if (retry.delete(part) || moved) outdated.add(part);
    refresh();
  } catch {
    showConnection(false);
  }
  clearTimeout(timer);
  timer = setTimeout(poll, POLL_MS - (performance.now() - began));
}

// A part loads when it arrives empty, or is given another address.
export function loadNewParts() {
  for (const part of liveParts()) {
    const known = addresses.get(part);
    addresses.set(part, part.dataset.live);
    if (known ? known !== part.dataset.live : !part.firstElementChild) outdated.add(part);
  }
  refresh();
}

for (const name of ["morphed", "htmx:afterSettle"]) document.addEventListener(name, loadNewParts);
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("pageshow", poll);
loadNewParts();
