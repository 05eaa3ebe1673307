// The module's entry. The engine starts as this loads, in a Worker, and nothing waits for it.
import { api } from "./api.js";
import { watchActors } from "./characters.js";
import { registerEntryPoints } from "./entry-points.js";
import { followGameSystem } from "./game-system.js";
import { acceptSkillDrops } from "./hotbar.js";
import { registerMenus } from "./menus.js";
import { showEngineStatus } from "./notify.js";
import { initRequests } from "./requests/index.js";
import { initSelfCheck } from "./self-check/index.js";
import { engine, MODULE_ID, registerSettings } from "./settings.js";
import { askForGame } from "./welcome.js";

Hooks.once("init", () => {
  registerSettings();
  registerMenus();
  registerEntryPoints();
  watchActors();
  acceptSkillDrops();
  initRequests();
  initSelfCheck();
  Object.assign(game.modules.get(MODULE_ID), { api });
});

Hooks.once("ready", () => {
  askForGame();
  followGameSystem();
  const showFailure = () => engine.state === "failed" && showEngineStatus();
  engine.subscribe(showFailure);
  showFailure();
  Hooks.callAll("take-ten.ready", api);
});
