// What every htmx request gets: the CSRF and submission tokens, and its failure shown.

import { poll } from "./live.js";
import { sending } from "./morph.js";
import { toast } from "./toasts.js";

const DOUBLE_TAP_MS = 500;
const RETRY_MS = 60000;
const UNREACHABLE = "No answer from the server. Try again: it will not happen twice.";

const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The same post keeps the same token until just after the server has answered it, so a double tap
// or a retry happens once. An element marked data-repeat counts every tap.
const tokens = new Map();

function tokenFor({ path, formData, elt }) {
  const fields = [...formData].filter(([name]) => !["token", "csrfmiddlewaretoken"].includes(name));
  const key = JSON.stringify([path, fields]);
  const known = tokens.get(key);
  if (known?.expires > Date.now() && !elt.closest("[data-repeat]")) return known;
  tokens.set(key, { value: newToken(), expires: Date.now() + RETRY_MS });
  return tokens.get(key);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") return;
  const cookie = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  detail.headers["X-CSRFToken"] = cookie?.[1] ?? document.body.dataset.csrf;
  detail.formData.delete("csrfmiddlewaretoken");
  detail.formData.set("token", tokenFor(detail).value);
});

const isHtml = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
const isFormWithErrors = (xhr) => [400, 422].includes(xhr.status) && isHtml(xhr);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isFormWithErrors(detail.xhr)) return;
  detail.shouldSwap = true;
  detail.isError = false;
});

function showOutcome(xhr, element) {
  if (xhr.status >= 400 && !isFormWithErrors(xhr)) {
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    toast((plain && xhr.responseText) || `That did not work (error ${xhr.status}).`, "error");
  }
  const header = xhr.getResponseHeader("HX-Trigger");
  const events = header?.startsWith("{") ? JSON.parse(header) : {};
  if (events.done) {
    element.closest("dialog")?.close();
    element.closest("form[data-reset]")?.reset();
  }
  for (const [level, text] of events.toasts?.messages ?? []) toast(text, level);
}

// These listen on the request itself, since a live update may remove its element meanwhile.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
  const writes = requestConfig.verb !== "get";
  if (writes) {
    const release = sending(elt);
    const sent = requestConfig.formData.get("token");
    const token = [...tokens.values()].find(({ value }) => value === sent);
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== XMLHttpRequest.HEADERS_RECEIVED || xhr.status >= 500) return;
      if (token) token.expires = Math.min(token.expires, Date.now() + DOUBLE_TAP_MS);
      if (xhr.status < 400) release();
    });
    xhr.addEventListener("load", poll);
  }
  xhr.addEventListener("load", () => showOutcome(xhr, elt));
  // A page that polls by itself would otherwise repeat this for as long as the server is away.
  if (writes || requestConfig.triggeringEvent?.isTrusted) {
    for (const name of ["error", "timeout"]) xhr.addEventListener(name, () => toast(UNREACHABLE, "error"));
  }
});

// A plain form that the Back button brings back is a new submission.
addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("input[name=token]")) input.value = newToken();
});
