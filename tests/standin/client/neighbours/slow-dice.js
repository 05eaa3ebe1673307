/** 3D dice that take a while to land. */

import { standin } from "../strict.js";

export function start() {
  standin.fall = () => new Promise((land) => setTimeout(land, 250));
}
