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

// What is showing belongs to earlier taps, and would be taken for these ones' payout.
function withdrawPreview() {
  if (!byId("round")) return;
  for (const part of document.querySelectorAll(".gain, .why, #moves")) part.textContent = "";
  const [title, detail] = byId("status").children;
  title.textContent = "Your taps are kept";
  detail.textContent = "The payout will show once the server answers.";
  detail.className = "";
}

for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  on(name, ({ target, detail }) => {
    if (target.id === "round") withdrawPreview();
    if (target.id !== "sender") showAlert("failed", failureOf(detail.xhr));
  });
}
on("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status === 200 && showAlert("failed", ""));
