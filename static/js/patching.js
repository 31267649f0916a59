// After a save most of the next board is the same. Changing only what differs is far quicker on a
// slow phone than laying out a hundred new targets.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName === "TBODY" && old.rows[0]?.isEqualNode(fresh.rows?.[1] ?? null)) return addRow(old, fresh);
  const alike = old.nodeName === fresh.nodeName && old.childNodes.length === fresh.childNodes.length;
  if (!alike) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) return void (old.data = fresh.data);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const children = [...fresh.childNodes];
  [...old.childNodes].forEach((child, place) => patch(child, children[place]));
}

// The sheet's rows have each moved down by one.
function addRow(old, fresh) {
  old.prepend(fresh.rows[0].cloneNode(true));
  while (old.rows.length > fresh.rows.length) old.deleteRow(-1);
  if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
}

htmx.defineExtension("patching", {
  handleSwap(style, board, fragment) {
    if (style !== "patch") return false;
    patch(board, fragment.querySelector("#board"));
    byId("round").reset();
    return [byId("board")];
  },
});

on("htmx:beforeSwap", ({ detail }) => {
  const saved = detail.requestConfig.elt.id === "sender" && detail.xhr.status === 200;
  // htmx has read the form's address already, so a form that posts elsewhere must be a new one.
  const sameForm = detail.serverResponse.includes(`hx-post="${byId("round")?.getAttribute("hx-post")}"`);
  if (saved && sameForm) detail.swapOverride = "patch";
});
