// The hosted page's service worker, from the page's side.

/** Set once a newer version is ready: call it to change over. @type {(() => void) | undefined} */
export let applyUpdate;

/**
 * Keep the site for use offline. A newer version waits until it is asked for.
 * @param {() => void} onUpdate
 */
export async function keepOffline(onUpdate) {
  const workers = navigator.serviceWorker;
  if (BUILD_TARGET !== "site" || !workers) return;
  let [controlled, asked] = [Boolean(workers.controller), false];
  /** @param {() => void} apply */
  function offer(apply) {
    applyUpdate = apply;
    onUpdate();
  }
  workers.addEventListener("controllerchange", () => {
    if (asked) location.reload();
    else if (controlled) offer(() => location.reload()); // another tab asked for it
    controlled = true;
  });
  // A browser may forbid service workers; the page then works as long as the network does.
  const registration = await workers.register("service-worker.js").catch(() => undefined);
  if (!registration) return;
  const offerWaiting = () => {
    if (!registration.waiting || !workers.controller) return;
    offer(() => {
      asked = true;
      registration.waiting?.postMessage("take over");
    });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offerWaiting);
  registration.addEventListener("updatefound", watch);
  watch();
  offerWaiting();
}
