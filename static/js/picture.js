// The panel that sends a picture. A chat takes no SVG, so it is drawn to a canvas for a PNG.

import { download } from "./download.js";
import { all, fill } from "./fill.js";

const PATIENCE_MS = 15_000;
const PANEL = ".send-panel";

/** @type {(image: HTMLImageElement, name: string) => Promise<File>} */
async function asFile(image, name) {
  await image.decode();
  const canvas = document.createElement("canvas");
  for (const side of /** @type {const} */ (["width", "height"])) {
    canvas[side] = Number(image.getAttribute(side));
  }
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  const png = await new Promise((done) => canvas.toBlob(done));
  if (!png) throw new Error("toBlob");
  return new File([png], name, { type: png.type });
}

/** Whether it was shared, or the share sheet was closed, which is a choice. @param {File} file */
async function share(file) {
  // Missing over plain HTTP.
  if (!navigator.canShare?.({ files: [file] })) return false;
  return navigator.share({ files: [file] }).then(
    () => true,
    ({ name }) => ["AbortError", "InvalidStateError"].includes(name),
  );
}

/** @param {HTMLElement} root */
function prepare(root) {
  const [image, button] = all(root, "img, [data-file]");
  // Before the tap, since Safari shares only straight after one.
  const made = asFile(/** @type {HTMLImageElement} */ (image), button.dataset.file ?? "").catch(
    () => null,
  );
  button.addEventListener("click", async () => {
    const file = await made;
    const saved = file && !(await share(file));
    if (saved) download(file);
    fill(root, { saved, failed: !file });
  });
}

let isOpening = false;

/** Fails if the server does not give it. @param {HTMLAnchorElement} link */
export async function openPanel(link) {
  if (isOpening || document.querySelector(PANEL)) return;
  isOpening = true;
  link.setAttribute("hx-request", JSON.stringify({ timeout: PATIENCE_MS }));
  const request = { source: link, target: document.body, swap: "beforeend", select: PANEL };
  await htmx.ajax("get", link.href, request).finally(() => {
    isOpening = false;
  });
  const panel = document.querySelector(PANEL);
  if (!(panel instanceof HTMLDialogElement)) throw new Error(`${link.href} gave no panel`);
  panel.addEventListener("close", () => panel.remove());
  panel.addEventListener("click", ({ target, offsetY }) => {
    if (target === panel && offsetY < 0) panel.close();
  });
  const [styles] = all(panel, "link");
  for (const end of ["load", "error"]) styles.addEventListener(end, () => panel.showModal());
  prepare(panel);
}

for (const root of all(document, "main .sending")) prepare(root);
