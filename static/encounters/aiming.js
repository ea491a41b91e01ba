// How the map fills in the action form.

const control = (selector) => document.getElementById("acting").querySelector(selector);
const changed = (each) => each.dispatchEvent(new Event("input", { bubbles: true }));

function pickTarget(value) {
  const choice = control(`input[name=targets][value="${value}"]`) ?? control(`[name=targets] option[value="${value}"]`);
  if (!choice) return false;
  choice[choice.matches("option") ? "selected" : "checked"] = true;
  changed(choice.closest("[name=targets]"));
  return true;
}

// Whether a tap on this token was taken as aiming at it. Those whom the viewer can move are aimed
// at only if they are the actor's enemies, and a second tap on one of them is left to select it.
export function aimAtToken({ dataset: token }, drawing) {
  const { actor, targets } = document.getElementById("forecast")?.dataset ?? {};
  if (!actor || actor === token.character) return false;
  if ("movable" in token) {
    const side = drawing.querySelector(`[data-character="${actor}"]`)?.dataset.side;
    if (!("begun" in drawing.dataset) || side === token.side || targets === token.character) return false;
  }
  return pickTarget(token.character);
}

export const aimsAtSquares = () => Boolean(control("[data-at-squares], [name=column]"));

// A form that is aimed at someone has no boxes for a square, until it is drawn again with these values.
function boxFor(name) {
  const standIn = Object.assign(document.createElement("input"), { type: "hidden", name });
  return control(`[name=${name}]`) ?? control("[name=drawn]").parentNode.appendChild(standIn);
}

export function aimAtSquare({ x, y }) {
  [boxFor("column").value, boxFor("row").value] = [x + 1, y + 1];
  if (!pickTarget("")) changed(boxFor("row"));
}
