import { strict, violation } from "./strict.js";

const MODELLED = [
  /^(init|i18nInit|setup|ready|canvasReady|controlToken|targetToken|userConnected)$/,
  /^(updateWorldTime|clientSettingChanged|chatMessage|hotbarDrop|renderChatMessageHTML)$/,
  /^(getSceneControlButtons|getActorContextOptions|getChatMessageContextOptions)$/,
  /^(getActorSheetHeaderButtons|(getHeaderControls|render|close)\w+V2)$/,
  /^(preCreate|preUpdate|preDelete|create|update|delete)(User|Actor|Item|ActiveEffect|Scene)$/,
  /^(preCreate|preUpdate|preDelete|create|update|delete)(Token|Combat|Combatant|ChatMessage)$/,
  /^(create|update|delete)(Macro|JournalEntry|JournalEntryPage|Setting)$/,
  /^pf1PreActorRollSkill$/,
  /\./, // A package's own hooks.
];

let listeners = [];
let serial = 0;

function listen(hook, callback, once) {
  if (!MODELLED.some((pattern) => pattern.test(hook))) violation(`hook ${hook} is not modelled`);
  listeners.push({ hook, callback, once, id: ++serial });
  return serial;
}

/** Never awaits: a promise is not `false`, and one listener's error does not stop the next. */
function run(hook, args, cancellable) {
  for (const listener of listeners.filter((each) => each.hook === hook)) {
    if (listener.once) Hooks.off(hook, listener.id);
    try {
      if (listener.callback(...args) === false && cancellable) return false;
    } catch (error) {
      reportError(error);
    }
  }
  return true;
}

export const Hooks = strict("Hooks", {
  get events() {
    const hooked = listeners.map(({ callback, ...rest }) => ({ ...rest, fn: callback }));
    return Object.groupBy(hooked, (each) => each.hook);
  },
  on: (hook, callback) => listen(hook, callback, false),
  once: (hook, callback) => listen(hook, callback, true),
  off(hook, which) {
    listeners = listeners.filter(
      (each) => each.hook !== hook || (each.id !== which && each.callback !== which),
    );
  },
  call: (hook, ...args) => run(hook, args, true),
  callAll: (hook, ...args) => run(hook, args, false),
});
