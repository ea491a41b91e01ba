// Which part of the map is in view. The server draws all of it; this sets the viewBox again after each refresh.

const SMALLEST_USEFUL_PX = 22;
const SMALLEST_TO_SHOW_EVERYONE_PX = 15;
const LARGEST_AT_FIRST_PX = 44;
const LARGEST_PX = 160;
const CAPTIONS_FROM_PX = 38;
const MARGIN = 0.3;
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4, 0: 0 };
export const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const middleOf = ({ dataset }) => ({ x: Number(dataset.x) + 0.5, y: Number(dataset.y) + 0.5 });

export class Camera {
  // The point in the middle of the view, in squares, and the pixels across a square.
  #view = null;
  #isSteered = false;
  #scene = "";

  constructor(part, buttons) {
    this.part = part;
    new ResizeObserver(() => this.#refresh(true)).observe(part);
    part.addEventListener("morphed", () => this.#refresh(false));
    part.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    part.addEventListener("keydown", (event) => this.#onKey(event));
    part.addEventListener("focusin", ({ target }) => {
      if (!target.matches("svg.map :focus-visible")) return;
      const { x, y, width, height } = target.getBoundingClientRect();
      this.reveal(this.pointAt({ x: x + width / 2, y: y + height / 2 }));
    });
    buttons.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-zoom]");
      if (button && this.#view) this.zoom(ZOOMS[button.dataset.zoom]);
    });
  }

  get drawing() {
    return this.part.querySelector("svg.map");
  }

  get extent() {
    return { columns: Number(this.drawing.dataset.columns), rows: Number(this.drawing.dataset.rows) };
  }

  // From a point on the screen to one on the map.
  pointAt({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.drawing.getScreenCTM().inverse());
  }

  pan(across, down) {
    const { x, y, size } = this.#view;
    this.#isSteered = true;
    this.#show({ x: x - across / size, y: y - down / size, size });
  }

  // What lies under `pointer` stays there.
  zoom(factor, pointer) {
    const { x, y, size: before } = this.#view;
    const fixed = pointer ? this.pointAt(pointer) : { x, y };
    const size = this.#allowed(before * factor);
    this.#isSteered = true;
    this.#show({ x: fixed.x + ((x - fixed.x) * before) / size, y: fixed.y + ((y - fixed.y) * before) / size, size });
  }

  // Pans no further than it takes to bring a point into view.
  reveal(point) {
    if (!this.#view) return;
    const { width, height } = this.drawing.getBoundingClientRect();
    const { x, y, size } = this.#view;
    const [across, down] = [width, height].map((pixels) => Math.max(0, pixels / size / 2 - 1.5));
    this.#show({ x: clamp(x, point.x - across, point.x + across), y: clamp(y, point.y - down, point.y + down), size });
  }

  #sizeFitting(columns, rows) {
    const { width, height } = this.drawing.getBoundingClientRect();
    return Math.min(width / columns, height / rows);
  }

  get #sizeOfAll() {
    return this.#sizeFitting(this.extent.columns + 2 * MARGIN, this.extent.rows + 2 * MARGIN);
  }

  #allowed(size) {
    return clamp(size, this.#sizeOfAll, Math.max(LARGEST_PX, this.#sizeOfAll));
  }

  // All of the map if its tokens are then large enough to tap, and otherwise the part where they are.
  #opening() {
    const tokens = [...this.part.querySelectorAll("[data-token]")].map(middleOf);
    if (this.#sizeOfAll >= SMALLEST_USEFUL_PX || !tokens.length) return { x: 0, y: 0, size: 0 };
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) =>
      [Math.min, Math.max].map((end) => end(...tokens.map((token) => token[axis]))),
    );
    const fitting = this.#sizeFitting(right - left + 4, bottom - top + 3);
    const size = fitting < SMALLEST_TO_SHOW_EVERYONE_PX ? SMALLEST_USEFUL_PX : Math.min(fitting, LARGEST_AT_FIRST_PX);
    return { x: (left + right) / 2, y: (top + bottom) / 2, size };
  }

  // It follows the turn, until someone pans or zooms.
  #refresh(resized) {
    if (!this.drawing?.getBoundingClientRect().height) return;
    const up = this.part.querySelector(".token.up[data-token]");
    const scene = [up?.id, this.part.querySelectorAll("[data-token]").length, ...Object.values(this.extent)].join();
    const follows = !this.#view || (!this.#isSteered && (resized || scene !== this.#scene));
    this.#scene = scene;
    this.#show(follows ? this.#opening() : this.#view);
    // With cards nobody is up, and a player wants their own token.
    const first = up ?? this.part.querySelector("[data-movable]");
    if (follows && first) this.reveal(middleOf(first));
  }

  #show(wanted) {
    const { width, height } = this.drawing.getBoundingClientRect();
    const size = this.#allowed(wanted.size);
    const [across, down] = [width / size, height / size];
    const within = (value, seen, all) => (seen >= all + MARGIN ? all / 2 : clamp(value, seen / 2 - 1, all + 1 - seen / 2));
    const [x, y] = [within(wanted.x, across, this.extent.columns), within(wanted.y, down, this.extent.rows)];
    this.#view = { x, y, size };
    this.drawing.setAttribute("viewBox", [x - across / 2, y - down / 2, across, down].map((n) => n.toFixed(3)).join(" "));
    this.part.style.setProperty("--square", size.toFixed(1));
    this.part.classList.toggle("close-up", size >= CAPTIONS_FROM_PX);
  }

  // With all of the map in view, the wheel scrolls on down the page.
  #onWheel(event) {
    if (!this.#view || !event.target.closest("svg.map")) return;
    if (event.deltaY > 0 && !event.ctrlKey && this.#view.size <= this.#sizeOfAll) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    this.zoom(2 ** (-clamp(pixels, -150, 150) / 350), event);
  }

  #onKey(event) {
    const step = event.target === this.drawing && STEPS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || event.key in ZOOMS)) return;
    event.preventDefault();
    if (step) this.pan(-60 * step[0], -60 * step[1]);
    else this.zoom(ZOOMS[event.key]);
  }
}
