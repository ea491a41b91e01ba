// Refetches every [data-live] element when the campaign's version moves.

import "./morph.js";
import { get, showConnection, version } from "./pulse.js";

const MAX_PARTS = 12;
const ANSWER_MS = 15000;
const RETRY_MS = 1000;
const MAX_PAUSE_MS = 3000;
let loading = false;
let lastId = 0;
let pauses = 0;

const addresses = new WeakMap();
const timers = new WeakMap();
const outdated = new WeakSet();
const liveParts = () => [...document.querySelectorAll("[data-live]")];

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

function swapsIn(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

// Swaps go to htmx one at a time, because one can remove or outdate the target of the next.
function show(part, address, swap) {
  if (!part.isConnected) return;
  const status = Number(swap.dataset.status);
  // While its form waits for a reply of its own, there is no telling which of the two is newer.
  const racing = "liveForm" in part.dataset && part.closest("form").matches(".htmx-request, :has(.htmx-request)");
  if (status >= 500 || racing) retry([part]);
  else if (address !== addressOf(part)) outdated.add(part);
  else if (status === 200) htmx.swap(document.createElement("div"), swap.outerHTML, { swapStyle: "none" });
  else if (status === 404) showGone(part);
}

// One request at a time, for all the outdated parts, so that an older reply never replaces a newer.
async function refresh() {
  const parts = liveParts().filter((part) => outdated.has(part)).slice(0, MAX_PARTS);
  if (loading || pauses || document.hidden || !parts.length) return;
  loading = true;
  try {
    for (const part of parts) {
      part.id ||= `live-${++lastId}`;
      outdated.delete(part);
    }
    const wanted = parts.map(addressOf);
    const query = new URLSearchParams(parts.map((part, n) => [part.id, wanted[n]]));
    const { status, text } = await get(`${document.body.dataset.refresh}?${query}`, AbortSignal.timeout(ANSWER_MS));
    showConnection("refresh", true);
    if (status === 200) swapsIn(text).forEach((swap, n) => show(parts[n], wanted[n], swap));
  } catch {
    showConnection("refresh", false);
    retry(parts);
  }
  loading = false;
  refresh();
}

function reload(parts) {
  for (const part of parts) outdated.add(part);
  refresh();
}

function retry(parts) {
  setTimeout(reload, RETRY_MS, parts);
}

// A poll can report this page's own post before the reply to it arrives, and the reply must be shown first.
export async function pauseFor(xhr) {
  pauses += 1;
  await new Promise((resume) => {
    xhr.addEventListener("loadend", resume);
    setTimeout(resume, MAX_PAUSE_MS);
  });
  pauses -= 1;
  refresh();
}

// A part loads when it arrives empty or already outdated, or is given another address.
export function loadNewParts() {
  for (const part of liveParts()) {
    const known = addresses.get(part);
    addresses.set(part, part.dataset.live);
    const needsLoading = !part.firstElementChild || Number(part.dataset.drawnAt) < Number(version);
    if (known ? known !== part.dataset.live : needsLoading) outdated.add(part);
  }
  refresh();
}

// A part that is waiting for something which does not move the version says when to ask again.
document.addEventListener("morphed", ({ target }) => {
  const wait = target.querySelector(":scope > [data-again-in]")?.dataset.againIn;
  clearTimeout(timers.get(target));
  if (wait) timers.set(target, setTimeout(reload, Number(wait), [target]));
});

// A form asks for its part after each edit. If that is lost, the part still shows the earlier values.
for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, ({ detail: { target, xhr } }) => {
    if (target?.matches("[data-live-form]") && (!xhr.status || xhr.status >= 500)) retry([target]);
  });
}

for (const name of ["morphed", "htmx:afterSettle"]) document.addEventListener(name, loadNewParts);
document.addEventListener("visibilitychange", refresh);
document.addEventListener("pulse:moved", () => reload(liveParts().filter((part) => part.dataset.drawnAt !== version)));
document.addEventListener("pulse:ended", () => showGone(document.querySelector("main")));
loadNewParts();
