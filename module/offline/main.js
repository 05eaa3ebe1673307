// The offline page's entry.
import { html, render } from "lit-html";
import "../styles/base.css";
import { startEngine } from "../engine/engine.js";
import { engineStatus } from "../ui/view.js";
import { startApp } from "./app.js";
import { makeHost } from "./host.js";
import { Store } from "./store.js";
import "../styles/page.css";

const engine = startEngine();
const store = new Store(engine);
const frame = document.body.appendChild(document.createElement("div"));
frame.className = "tt-app";
render(html`<div class="tt-hidden tt-announcer" aria-live="polite"></div>`, document.body);

async function start() {
  render(engineStatus(makeHost(engine, store, {})), frame);
  const open = await store.load();
  const [games, { table }] = await Promise.all([
    engine.call("offline.games"),
    engine.call("offline.vet", { records: { table: "{}" } }),
    open(),
  ]);
  startApp(frame, makeHost(engine, store, table.value), games);
  const mark = () => document.documentElement.setAttribute("data-engine", engine.state);
  engine.subscribe(mark);
  mark();
}
start();
