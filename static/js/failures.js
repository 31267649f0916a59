// htmx says nothing when a request fails, so this does.
function showAlert(id, text) {
  // Setting the same words again would have a screen reader repeat them.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function failureOf(xhr) {
  if (!xhr.status) return "The server can't be reached.";
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return ours ? xhr.responseText : `The server answered with error ${xhr.status}.`;
}

for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  on(name, ({ target, detail }) => target.id !== "sender" && showAlert("failed", failureOf(detail.xhr)));
}
on("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status === 200 && showAlert("failed", ""));
