// What every htmx request gets: the CSRF and submission tokens, and its failure shown.

import { pauseFor } from "./live.js";
import { sending } from "./morph.js";
import { expectNews } from "./pulse.js";
import { repeats, restoreValues } from "./taps.js";
import { toast } from "./toasts.js";

const DOUBLE_TAP_MS = 500;
const LOADING_MS = 3000;
const RETRY_MS = 10 * 60 * 1000;
const UNREACHABLE = "No answer from the server. Try again: it will not happen twice.";

const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A post keeps its token until the server answers it, so a retry happens once. For a moment after
// the answer, the same tap again is a double tap, unless its control is marked data-repeat.
const unanswered = new Map(); // By token: its post's key, and when it last failed.
let answered = { key: "", at: 0 };

function keyOf({ path, formData }) {
  const fields = [...formData].filter(([name]) => !["token", "csrfmiddlewaretoken"].includes(name));
  return JSON.stringify([path, fields]);
}

// A tap retries the same post if that had failed by `tappedAt`, and `Infinity` takes one in flight too.
function tokenFor(key, tappedAt) {
  for (const [token, post] of unanswered) {
    if (post.failedAt + RETRY_MS < performance.now()) unanswered.delete(token);
  }
  const [token] = [...unanswered].find(([, post]) => post.key === key && post.failedAt <= tappedAt) ?? [newToken()];
  unanswered.set(token, { key, failedAt: Infinity });
  return token;
}

document.addEventListener("htmx:configRequest", (event) => {
  const { verb, elt, formData, headers, triggeringEvent } = event.detail;
  if (verb === "get") return;
  restoreValues(event.detail);
  const key = keyOf(event.detail);
  const counts = repeats(triggeringEvent, elt);
  const tapped = ["click", "submit"].includes(triggeringEvent?.type);
  if (tapped && !counts && key === answered.key && Date.now() < answered.at + DOUBLE_TAP_MS) {
    return event.preventDefault();
  }
  const cookie = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  headers["X-CSRFToken"] = cookie?.[1] ?? document.body.dataset.csrf;
  formData.delete("csrfmiddlewaretoken");
  formData.set("token", tokenFor(key, counts ? triggeringEvent.timeStamp : Infinity));
});

const isHtml = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
const isFormWithErrors = (xhr) => [400, 422].includes(xhr.status) && isHtml(xhr);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isFormWithErrors(detail.xhr)) return;
  detail.shouldSwap = true;
  detail.isError = false;
});

// Whatever removed a polling element from the page is newer than the reply to its last poll.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  if (!elt.isConnected && elt.matches("[hx-trigger^=every]")) detail.shouldSwap = false;
});

function showOutcome(xhr, element) {
  if (xhr.status >= 400 && !isFormWithErrors(xhr)) {
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    toast((plain && xhr.responseText) || `That did not work (error ${xhr.status}).`, "error");
  }
  const header = xhr.getResponseHeader("HX-Trigger");
  const events = header?.startsWith("{") ? JSON.parse(header) : {};
  if (events.done) element.closest("dialog")?.close();
  for (const [level, text] of events.toasts?.messages ?? []) toast(text, level);
}

// These listen on the request itself, since a live update may remove its element meanwhile.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
  const writes = requestConfig.verb !== "get";
  if (writes) {
    const release = sending(elt);
    const [key, token] = [keyOf(requestConfig), requestConfig.formData.get("token")];
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== XMLHttpRequest.HEADERS_RECEIVED || xhr.status >= 500) return;
      unanswered.delete(token);
      answered = { key, at: Date.now() };
      if (xhr.status < 400) release();
    });
    xhr.addEventListener("loadend", () => {
      if (unanswered.has(token)) unanswered.set(token, { key, failedAt: performance.now() });
    });
    pauseFor(xhr);
    expectNews(xhr);
  }
  xhr.addEventListener("load", () => showOutcome(xhr, elt));
  // A page that polls by itself would otherwise repeat this for as long as the server is away.
  if (writes || requestConfig.triggeringEvent?.isTrusted) {
    for (const name of ["error", "timeout"]) xhr.addEventListener(name, () => toast(UNREACHABLE, "error"));
  }
});

// A plain form is sent once while its answer loads, and anew when the Back button brings it back.
let leaving = { form: null, at: 0 };
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  if (leaving.form === event.target && Date.now() < leaving.at + LOADING_MS) event.preventDefault();
  else leaving = { form: event.target, at: Date.now() };
});
addEventListener("pageshow", () => {
  leaving = { form: null, at: 0 };
  for (const input of document.querySelectorAll("input[name=token]")) input.value = newToken();
});
