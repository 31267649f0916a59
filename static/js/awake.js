// Keeps the screen on while a game is showing. Browsers allow it only over HTTPS or at localhost.
function stayAwake() {
  if (byId("version") && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

stayAwake();
on("visibilitychange", stayAwake);
