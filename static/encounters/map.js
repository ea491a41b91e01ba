// Moving, aiming and working doors on the table's map. The server draws all that comes of it.

import { loadNewParts } from "../ui/live.js";
import { aimAtSquare, aimAtToken, aimsAtSquares } from "./aiming.js";
import { Camera, STEPS, clamp, middleOf } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { shape, sketch, submit } from "./sketch.js";
import { chosenTool, drawWith } from "./walls.js";

const LARGE = "large-map";
const FINGER_PX = 22;
const map = document.getElementById("map");
const panel = document.getElementById("map-panel");
const address = map.dataset.live;
const camera = new Camera(map, panel);
let aim = {};
// The selected token's id, and the square that the arrow keys have reached.
let selected = null;
let cursor = null;
let up;

const isMovable = (token) => Boolean(token) && "movable" in token.dataset;
const selectedToken = () => map.querySelector(`[data-token="${selected}"]`);
const squareOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });

function squareAt({ x, y }) {
  const { columns, rows } = camera.extent;
  return { x: clamp(Math.floor(x), 0, columns - 1), y: clamp(Math.floor(y), 0, rows - 1) };
}

function askForOverlay() {
  const query = String(new URLSearchParams({ ...aim, ...(selected && { selected }) }));
  map.dataset.live = query ? `${address}?${query}` : address;
  loadNewParts();
}

function markSelection() {
  for (const token of map.querySelectorAll("[data-token]")) token.classList.toggle("selected", token.dataset.token === selected);
}

function select(token) {
  [selected, cursor] = [token?.dataset.token ?? null, null];
  markSelection();
  askForOverlay();
}

function showMove(token, square, point = { x: square.x + 0.5, y: square.y + 0.5 }) {
  const from = middleOf(token);
  const ghost = shape("g", { class: `${token.getAttribute("class")} ghost`, transform: `translate(${point.x} ${point.y}) scale(.01)` });
  ghost.append(...[...token.children].map((each) => each.cloneNode(true)));
  sketch(
    shape("path", { class: "trail", d: `M${from.x} ${from.y} ${square.x + 0.5} ${square.y + 0.5}` }),
    shape("rect", { class: "cursor", ...square, width: 1, height: 1, rx: 0.1 }),
    ghost,
  );
}

// The form's list of those who can move is not live, so it is made from the tokens.
function listMovers() {
  const list = document.getElementById("map-move").elements.combatant;
  const options = [...map.querySelectorAll("[data-movable]")].map(
    ({ dataset }) => new Option(dataset.name, dataset.token, false, dataset.token === list.value),
  );
  const worded = (all) => [...all].map((each) => each.value + each.text).join();
  if (worded(options) !== worded(list.options)) list.replaceChildren(...options);
}

function move(token, square) {
  const from = squareOf(token);
  if (square.x === from.x && square.y === from.y) return sketch();
  showMove(token, square);
  submit("map-move", { combatant: token.dataset.token, column: square.x + 1, row: square.y + 1 });
  select(null);
}

function tapToken(token) {
  sketch();
  const wasSelected = token.dataset.token === selected;
  select(wasSelected || aimAtToken(token, camera.drawing) ? null : token);
}

function tapDoor(door) {
  submit("map-door", { door: door.dataset.door, open: door.getAttribute("aria-expanded") === "false" });
}

// Picking it up takes the action, so a tap only leads to its button.
function tapThing({ dataset }) {
  const row = document.getElementById(`lying-${dataset.thing}`);
  const show = () => {
    row?.scrollIntoView({ block: "nearest" });
    row?.querySelector("button")?.focus({ focusVisible: true });
  };
  // Any sooner, and the tap's own click would land on whatever had scrolled under the finger.
  map.addEventListener("click", show, { once: true });
}

// On a small map a finger is wider than a token, or than a thing on the ground.
function nearestTo({ x, y }, selector) {
  const away = (each) => {
    const box = (each.querySelector(".base") ?? each).getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
  };
  const [nearest] = [...map.querySelectorAll(selector)].sort((one, other) => away(one) - away(other));
  return nearest && away(nearest) <= FINGER_PX ? nearest : null;
}

function tapSquare(point, event) {
  const [token, square] = [selectedToken(), squareAt(point)];
  const isOnTheMap = square.x === Math.floor(point.x) && square.y === Math.floor(point.y);
  if (isOnTheMap && isMovable(token)) return move(token, square);
  select(null);
  if (isOnTheMap && aimsAtSquares()) return aimAtSquare(square);
  const near = nearestTo(event, event.pointerType === "touch" ? "[data-token], [data-thing]" : "[data-thing]");
  if (near) (near.dataset.token ? tapToken : tapThing)(near);
}

watchGestures(camera, (target, start) => {
  const [tool, token, door] = [chosenTool(), target.closest("[data-token]"), target.closest("[data-door]")];
  if (tool) return drawWith(tool, start, camera);
  if (!token) return { tap: door ? () => tapDoor(door) : tapSquare };
  if (!isMovable(token)) return { tap: () => tapToken(token) };
  return {
    tap: () => tapToken(token),
    drag(point) {
      if (selected !== token.dataset.token) select(token);
      showMove(token, squareAt(point), point);
    },
    drop: (point) => move(token, squareAt(point)),
    cancel: () => sketch(),
  };
});

map.addEventListener("keydown", (event) => {
  const [token, door] = [event.target.closest("[data-token]"), event.target.closest("[data-door]")];
  const [step, confirms] = [STEPS[event.key], ["Enter", " "].includes(event.key)];
  if (step && isMovable(token)) {
    if (selected !== token.dataset.token) select(token);
    const from = cursor ?? squareOf(token);
    cursor = squareAt({ x: from.x + step[0], y: from.y + step[1] });
    showMove(token, cursor);
    camera.reveal(cursor);
  } else if (confirms && token) {
    if (cursor && selected === token.dataset.token) move(token, cursor);
    else tapToken(token);
  } else if (confirms && door) tapDoor(door);
  else return;
  event.preventDefault();
});

// A selection that lingered would turn the next tap, meant to aim, into a move.
function deselect() {
  if (!selected) return;
  sketch();
  select(null);
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && deselect());
document.addEventListener("input", deselect);

function followMap() {
  const wasUp = up;
  up = map.querySelector(".up[data-token]")?.id;
  if (up !== wasUp) deselect();
  markSelection();
  listMovers();
}

function followForm() {
  const { actor, targets = "", rings = "[]", attack = "" } = document.getElementById("forecast")?.dataset ?? {};
  aim = actor ? { actor, targets: targets.match(/\d+/g) ?? "", rings, attack } : {};
  askForOverlay();
}

map.addEventListener("morphed", followMap);
document.addEventListener("forecast", followForm);
// On a slow link, the form or a newer map can arrive before this script does.
followMap();
followForm();

// A map with something drawn on it starts large for a GM. After that it is as they last left it.
const enlarger = panel.querySelector("[data-enlarge]");
const sizeKey = `${LARGE}:${address}`;

function enlarge(isLarge) {
  panel.closest(".live-table").classList.toggle(LARGE, isLarge);
  enlarger.setAttribute("aria-pressed", isLarge);
}

enlarger.addEventListener("click", () => {
  const isLarge = enlarger.getAttribute("aria-pressed") !== "true";
  enlarge(isLarge);
  localStorage.setItem(sizeKey, isLarge);
});
enlarge(JSON.parse(localStorage.getItem(sizeKey)) ?? (Boolean(panel.closest(`.${LARGE}`)) && matchMedia("(min-width: 760px)").matches));
