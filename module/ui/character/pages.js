/** @import { PageMount } from "../sheet/sheet.js" */
import "../../styles/character.css";
import { mountEditor } from "./editor.js";
import { mountHistory } from "./history.js";
import { mountLevelUp } from "./level-up.js";
import { mountRetraining } from "./retraining.js";

/** @type {Record<string, PageMount>} */
export const characterPages = {
  edit: mountEditor,
  "level-up": mountLevelUp,
  retrain: mountRetraining,
  history: mountHistory,
};
