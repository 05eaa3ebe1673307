/** dnd5e 6's chat commands. It listens to `chatMessage` before any module does. */

const NAMES = "attack award check concentration damage heal healing save skill tool".split(" ");
const COMMAND = new RegExp(`^(?:<p>)?/(${NAMES.join("|")})\\b`, "i");

export function start() {
  Hooks.on("chatMessage", (_log, typed) => {
    const name = typed.match(COMMAND)?.[1];
    if (!name) return undefined;
    ChatMessage.create({ content: `dnd5e's own ${name} command` });
    return false;
  });
}
