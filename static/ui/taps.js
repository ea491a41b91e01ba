// Taps on a form that is waiting for an answer are sent after it, in order, each as it was made.
// htmx would keep only the last of them, and read the form's values when its turn came.

const sentValues = new WeakMap();
const queues = new Map();

// Whether each quick tap on this control counts, rather than being a double tap.
export function repeats(event, element) {
  return Boolean((event?.submitter ?? element).closest("[data-repeat]"));
}

function valuesOf(form, submitter) {
  const values = new FormData(form);
  if (submitter?.name) values.append(submitter.name, submitter.value);
  return values;
}

// Puts back the values that the form had when this request's tap was made.
export function restoreValues({ triggeringEvent, formData }) {
  const values = sentValues.get(triggeringEvent);
  if (!values) return;
  for (const name of [...formData.keys()]) formData.delete(name);
  for (const [name, value] of values) formData.append(name, value);
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, path, question, triggeringEvent, issueRequest } = event.detail;
  const queue = queues.get(elt);
  if (!queue?.busy || question || triggeringEvent?.type !== "submit" || event.defaultPrevented) return;
  event.preventDefault();
  sentValues.set(triggeringEvent, valuesOf(elt, triggeringEvent.submitter));
  const counts = repeats(triggeringEvent, elt);
  queue.taps.push(() => {
    if (elt.isConnected) issueRequest();
    // Its dialog has been closed meanwhile. A failure is shown as for any other post.
    else if (counts) htmx.ajax("post", path, { source: document.body, swap: "none", event: triggeringEvent }).catch(() => {});
  });
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { verb, triggeringEvent } = requestConfig;
  if (verb === "get" || triggeringEvent?.type !== "submit") return;
  const form = triggeringEvent.target;
  const queue = queues.get(form) ?? { taps: [] };
  queues.set(form, queue);
  queue.busy = true;
  xhr.addEventListener("loadend", () => {
    queue.busy = false;
    // A tap that is dropped as a double tap sends nothing, so the next one goes at once.
    while (!queue.busy && queue.taps.length) queue.taps.shift()();
    if (!queue.busy) queues.delete(form);
  });
});

addEventListener("beforeunload", (event) => {
  if ([...queues.values()].some((queue) => queue.taps.length)) event.preventDefault();
});
