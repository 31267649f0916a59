// Shows what phone/offline.js has kept, when the server can't be reached. The server always comes
// first. Not a module, which older phones can't run as a service worker.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// The table page with no game in it stands in for any page: its script draws what the phone holds.
const PLAY = "/play/";
const ITS_OWN = /^\/(play\/|games\/\w+\/)?$/;
const PATIENCE_MS = 3000;

/** One copy serves every table. @type {(url: string) => Promise<Response | undefined>} */
const kept = (url) =>
  caches.match(url.replace(/\?table=\w+$/, ""), { ignoreVary: true }).catch(() => undefined);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) event.respondWith(file(request));
});

/** @param {Request} request */
async function file(request) {
  const response = await fetch(request).catch(() => null);
  if (response?.ok && !response.headers.get("Content-Type")?.includes("html")) return response;
  return (await kept(request.url)) ?? Response.error();
}

/** @param {Request} request */
async function page(request) {
  const own = await kept(request.url);
  const standIn = own ?? (await kept(PLAY));
  if (!standIn) return fetch(request);
  const answered = fetch(request).then(
    (response) => {
      const isOurs = response.headers.has("Commit-Scorekeeper") && response.status < 500;
      return isOurs || response.type === "opaqueredirect" ? response : standIn;
    },
    () => standIn,
  );
  // A signal that hangs is waited out only for a page that nothing here stands in for.
  if (!(own || ITS_OWN.test(new URL(request.url).pathname))) return answered;
  /** @type {Promise<Response>} */
  const tooLong = new Promise((done) => setTimeout(() => done(standIn), PATIENCE_MS));
  return Promise.race([answered, tooLong]);
}
