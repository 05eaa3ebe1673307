// The engine with no host around it, as `window.engine`.

import { startEngine } from "../../../module/engine/engine.js";

window.workers = [];
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    window.workers.push(this);
  }
};

window.engine = startEngine();
window.changes = [];
window.engine.subscribe(({ state, progress }) => window.changes.push({ state, progress }));

/** The bridge's reply in the shape that Python gave it. */
window.ask = (name, args) =>
  window.engine.call(name, args).then(
    (ok) => ({ ok }),
    (error) => ({ [error.kind]: error.notice }),
  );

window.progressPasses = (fraction) =>
  new Promise((resolve) => {
    const check = () => window.engine.progress > fraction && resolve();
    window.engine.subscribe(check);
    check();
  });
