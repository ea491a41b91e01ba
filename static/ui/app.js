// The small behaviours that markup asks for: dialogs, menus, copy buttons and local times.

import "./requests.js";
import { toast } from "./toasts.js";

const dialog = document.getElementById("dialog").closest("dialog");
const question = document.getElementById("question");

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "dialog") return;
  if (!dialog.open) dialog.showModal();
  // On a phone, a long form's first error can be far above its button.
  target.querySelector(".alert-danger, .is-invalid")?.scrollIntoView({ block: "center" });
});
dialog.addEventListener("close", () => {
  if (!dialog.open) document.getElementById("dialog").replaceChildren();
});

document.addEventListener("htmx:confirm", (event) => {
  if (!event.detail.question) return;
  event.preventDefault();
  question.querySelector("p").textContent = event.detail.question;
  question.returnValue = "";
  question.onclose = () => question.returnValue === "yes" && event.detail.issueRequest(true);
  question.showModal();
});

async function copy(input) {
  input.select();
  // The clipboard API exists only on HTTPS and localhost, and a game night is often neither.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  toast("Copied.");
}

document.addEventListener("click", (event) => {
  const { target } = event;
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest(".menu-items :is(a, button)")) menu.open = false;
  }
  target.closest("[data-close]")?.closest("dialog")?.close();
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-back]") && history.length > 1) {
    event.preventDefault();
    history.back();
  }
  const source = target.closest("[data-copy]")?.dataset.copy;
  if (source) copy(document.getElementById(source));
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
});

// A browser cannot point at an invalid field that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

function isEdited(control) {
  if (control.matches("[type=radio], [type=checkbox]")) return control.checked !== control.defaultChecked;
  if (!control.options) return control.matches(":read-write") && control.value !== control.defaultValue;
  // A drop-down list with no default selects its first option by itself.
  return [...control.options].slice(control.multiple ? 0 : 1).some((each) => each.selected !== each.defaultSelected);
}

// On a slow link, someone can type or pick before any script is there to hear of it.
document.addEventListener("DOMContentLoaded", () => {
  for (const control of document.querySelectorAll("input, select, textarea")) {
    if (isEdited(control)) control.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function localiseTimes() {
  const today = new Date().toDateString();
  for (const element of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(element.dateTime);
    element.textContent = (moment.toDateString() === today ? timeOfDay : dayAndTime).format(moment);
    delete element.dataset.local;
  }
}

for (const name of ["morphed", "htmx:afterSwap"]) document.addEventListener(name, localiseTimes);
localiseTimes();
