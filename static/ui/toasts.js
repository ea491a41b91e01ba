const shelf = document.getElementById("toasts");

function expire(note) {
  note.addEventListener("click", () => note.remove());
  setTimeout(() => note.remove(), note.matches(".error, .warning") ? 10000 : 4000);
}

export function toast(text, level = "success") {
  // A modal dialog covers everything outside itself.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shelf);
  for (const old of shelf.children) if (old.textContent === text) old.remove();
  const note = document.createElement("div");
  note.className = `toast-note ${level}`;
  note.textContent = text;
  shelf.append(note);
  expire(note);
}

document.addEventListener("close", () => document.body.append(shelf), true);
[...shelf.children].forEach(expire);
