// Tap a token, then a square; or choose the square with the arrow keys. The server draws the rest.

import { loadNewParts } from "../ui/live.js";

const map = document.getElementById("map");
const address = map.dataset.live;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let held = null;

function hold(token, x = Number(token?.dataset.x), y = Number(token?.dataset.y)) {
  const { width, height } = map.querySelector("svg").viewBox.baseVal;
  const clamp = (value, count) => Math.min(Math.max(value, 0), count - 1);
  held = token && { token, x: clamp(x, width), y: clamp(y, height) };
  const cursor = document.getElementById("map-cursor");
  cursor.setAttribute("visibility", held ? "visible" : "hidden");
  if (held) cursor.setAttribute("transform", `translate(${held.x} ${held.y})`);
}

function drop() {
  const form = document.getElementById("map-move");
  const { combatant, column, row } = form.elements;
  [combatant.value, column.value, row.value] = [held.token.dataset.token, held.x + 1, held.y + 1];
  hold(null);
  form.requestSubmit();
}

map.addEventListener("click", ({ target, clientX, clientY }) => {
  const drawing = target.closest("svg.map");
  const token = target.closest("[data-token]");
  if (token) return hold(token === held?.token ? null : token);
  if (!drawing || !held) return;
  const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
  hold(held.token, Math.round(point.x), Math.round(point.y));
  drop();
});

map.addEventListener("keydown", (event) => {
  const token = event.target.closest("[data-token]");
  const step = STEPS[event.key];
  if (!token || !(step || ["Enter", " ", "Escape"].includes(event.key))) return;
  event.preventDefault();
  if (event.key === "Escape") return hold(null);
  const wasHeld = held?.token === token;
  if (!wasHeld) hold(token);
  if (step) hold(token, held.x + step[0], held.y + step[1]);
  else if (wasHeld) drop();
});

let aimed = "";

document.addEventListener("forecast", ({ target: { dataset } }) => {
  const { actor = "", targets = "", rings = "[]" } = dataset;
  const query = actor && `?${new URLSearchParams({ actor, targets: targets.match(/\d+/g) ?? "", rings })}`;
  if (query === aimed) return;
  aimed = query;
  map.dataset.live = address + query;
  loadNewParts();
});
