// Keeps the action form on whoever should act, and the order scrolled to whoever is up.

const DOUBLE_TAP_MS = 450;
const acting = document.getElementById("acting");
const board = document.getElementById("board");
const shown = {};

function actAs(actor) {
  shown.actor = actor;
  shown.prepared = false;
  htmx.trigger(acting, "htmx:abort");
  const dice = acting.querySelector("[name=real_dice]:checked") ? "&real_dice=on" : "";
  htmx.ajax("GET", `${acting.dataset.panel}?actor=${actor}${dice}`, { source: acting, target: acting, swap: "innerHTML" });
}

function scrollToTurn() {
  const order = document.getElementById("combatants");
  const up = order?.querySelector(".up");
  if (up) order.scrollTo({ top: up.offsetTop - order.clientHeight / 3, behavior: "smooth" });
}

// The form keeps itself up to date. A new turn loads it afresh, unless that move is being prepared.
function follow() {
  const { actor, cue } = document.getElementById("bar")?.dataset ?? {};
  const inForm = document.getElementById("forecast")?.dataset.actor;
  const passed = cue && cue !== shown.cue;
  if (actor && (!shown.actor || (passed && !(actor === inForm && shown.prepared)))) actAs(actor);
  if (passed) scrollToTurn();
  shown.cue = cue;
}

acting.addEventListener("input", () => (shown.prepared = true));
acting.addEventListener("submit", () => (shown.prepared = false));
board.addEventListener("morphed", follow);
board.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-act-as]");
  if (!chosen) return;
  actAs(chosen.dataset.actAs);
  acting.scrollIntoView({ block: "nearest", behavior: "smooth" });
});

// On a phone the dice land below the form.
acting.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig?.verb !== "post" || detail.xhr.status >= 400) return;
  const latest = document.getElementById("latest");
  const show = () => latest.scrollIntoView({ block: "nearest", behavior: "smooth" });
  if (detail.target.matches(".composer")) latest.addEventListener("morphed", show, { once: true });
});

// The server can answer between the two halves of a double tap, and by then the button under the
// finger means the next turn.
let lastTap = -Infinity;
board.addEventListener(
  "submit",
  (event) => {
    if (!event.target.closest("#controls")) return;
    if (event.timeStamp - lastTap > DOUBLE_TAP_MS) return void (lastTap = event.timeStamp);
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

follow();
