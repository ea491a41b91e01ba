// The note editor: puts an uploaded or pasted image at the cursor, and guards unsaved text.

const form = document.getElementById("note-form");
const { text, image } = form.elements;

if (!text.value) form.elements.title.focus();
else text.setSelectionRange(text.value.length, text.value.length);

image.addEventListener("image-added", ({ detail }) => {
  const at = text.selectionEnd;
  text.setRangeText(`${at ? "\n\n" : ""}${detail.markup}\n\n`, at, at, "end");
  text.focus();
  form.dataset.unsaved = "";
});
// Picking the same file again must count as a change.
image.addEventListener("htmx:afterRequest", () => (image.value = ""));

// A word processor copies a picture of the text along with the text.
text.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  if (!files.length || types.includes("text/plain")) return;
  event.preventDefault();
  image.files = files;
  image.dispatchEvent(new Event("change"));
});

form.addEventListener("input", () => (form.dataset.unsaved = ""));
form.addEventListener("submit", () => delete form.dataset.unsaved);
addEventListener("beforeunload", (event) => "unsaved" in form.dataset && event.preventDefault());
