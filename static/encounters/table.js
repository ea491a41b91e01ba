// Keeps the action form on whoever should act, and the order scrolled to whoever is up.

const DOUBLE_TAP_MS = 450;
const RETRY_MS = 1000;
const acting = document.getElementById("acting");
const board = document.getElementById("board");
const shown = {};
const lastPicked = new WeakMap();
let retry;

function dropRequest() {
  htmx.trigger(acting, "htmx:abort");
  clearTimeout(retry);
}

function actAs(actor) {
  shown.actor = actor;
  shown.prepared = false;
  dropRequest();
  const dice = shown.realDice ? "&real_dice=on" : "";
  htmx
    .ajax("GET", `${acting.dataset.panel}?actor=${actor}${dice}`, { source: acting, target: acting, swap: "innerHTML" })
    .catch(() => {}); // The listener below deals with a failure.
}

// A form that is lost on its way is asked for again, until another one is wanted.
// While the server restarts, a proxy in front of it answers with 502, 503 or 504.
acting.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  const isLost = !xhr.status || xhr.status >= 502;
  if (isLost && requestConfig.elt === acting) retry = setTimeout(actAs, RETRY_MS, shown.actor);
});

// A waiting player gets the room back, and the server is spared their odds after every action.
function putAway() {
  shown.actor = null;
  dropRequest();
  acting.replaceChildren(document.getElementById("waiting").content.cloneNode(true));
  acting.dispatchEvent(new Event("forecast", { bubbles: true }));
}

// On a phone the order, the weapons and the targets are rows that scroll sideways.
function scrollAlong(row, item) {
  if (!item) return;
  const [whole, part] = [row, item].map((each) => each.getBoundingClientRect());
  if (part.left < whole.left || part.right > whole.right) row.scrollLeft += part.left - whole.left - whole.width / 3;
}

acting.addEventListener("forecast", () => {
  for (const row of acting.querySelectorAll(".composer-moves, .composer-targets")) {
    const picked = row.querySelector("[type=radio]:checked");
    if (picked !== lastPicked.get(row)) scrollAlong(row, picked);
    lastPicked.set(row, picked);
  }
});

function scrollToTurn() {
  const strip = document.getElementById("order-strip");
  // The strip shows only on a player's phone, where their turn is the page's first screen.
  if (strip?.offsetParent) scrollTo({ top: 0, behavior: "instant" });
  scrollAlong(strip, strip?.querySelector(".up"));
  const order = document.getElementById("combatants");
  const up = order?.querySelector(".up");
  if (up) order.scrollTo({ top: up.offsetTop - order.clientHeight / 3, behavior: "smooth" });
}

// The form keeps itself up to date. A new turn loads it afresh, unless that move is being prepared.
function follow() {
  const { actor, cue, round, waiting } = document.getElementById("bar")?.dataset ?? {};
  const waits = Boolean(actor) && waiting !== undefined;
  const inForm = document.getElementById("forecast")?.dataset.actor;
  const passed = cue && cue !== shown.cue;
  if (waits && !shown.waits) putAway();
  else if (!waits && actor && (!shown.actor || (passed && !(actor === inForm && shown.prepared)))) actAs(actor);
  if (passed || (shown.waits && !waits) || round !== shown.round) scrollToTurn();
  Object.assign(shown, { cue, round, waits });
}

acting.addEventListener("input", ({ target }) => {
  shown.prepared = true;
  if (target.name === "real_dice") shown.realDice = target.checked;
});
acting.addEventListener("click", ({ target }) => {
  if (target.closest("[data-plan]")) actAs(document.getElementById("bar").dataset.actor);
});
acting.addEventListener("submit", () => (shown.prepared = false));
board.addEventListener("morphed", follow);
board.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-act-as]");
  if (!chosen) return;
  actAs(chosen.dataset.actAs);
  acting.scrollIntoView({ block: "nearest", behavior: "smooth" });
});

// On a phone the dice land below the form.
acting.addEventListener("htmx:afterSwap", ({ detail }) => {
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
    if (!event.target.closest(".controls")) return;
    if (event.timeStamp - lastTap > DOUBLE_TAP_MS) return void (lastTap = event.timeStamp);
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

follow();
