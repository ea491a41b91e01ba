// Picking traits for a roll, and moving along a row of dots or boxes with the arrow keys.

const sheet = document.getElementById("sheet");
const bar = document.getElementById("picked");
const picked = () => [...sheet.querySelectorAll("input[name=traits]:checked")];

function showPicked() {
  const names = picked().map((input) => input.parentElement.textContent);
  bar.hidden = !names.length;
  bar.querySelector("span").textContent = `Roll ${names.join(" + ")}`;
}

sheet.addEventListener("change", ({ target }) => {
  if (target.name !== "traits") return;
  showPicked();
  if (picked().length > 1) target.form.requestSubmit();
});
sheet.addEventListener("reset", () => (bar.hidden = true));
sheet.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.id === "roll-traits") target.reset();
});

// Each row is one stop for the Tab key, since a sheet has a few hundred dots.
function oneStopPerRow() {
  for (const row of sheet.querySelectorAll(".tappable")) {
    const stop = row.querySelector(":focus") ?? row.firstElementChild;
    for (const button of row.children) button.tabIndex = button === stop ? 0 : -1;
  }
}

const NEIGHBOUR = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" };

sheet.addEventListener("keydown", (event) => {
  if (!(event.key in NEIGHBOUR && event.target.matches(".tappable > button"))) return;
  event.preventDefault();
  event.target[NEIGHBOUR[event.key]]?.focus();
});
sheet.addEventListener("focusin", oneStopPerRow);
sheet.addEventListener("morphed", () => {
  oneStopPerRow();
  showPicked();
});
oneStopPerRow();
