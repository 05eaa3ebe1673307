/** The socket. As with socket.io, what is sent while it is down waits, and broadcasts are lost. */

import { standin, strict, violation } from "./strict.js";
import { randomID } from "./utils.js";

export const handlers = {};
const replies = new Map();
const unsent = [];
let listeners = [];
let serial = 0;
let link;

export function send(frame) {
  const text = JSON.stringify(frame);
  if (socket.connected) link.send(text);
  else unsent.push(text);
}

export function request(frame) {
  const reply = Promise.withResolvers();
  replies.set(++serial, reply);
  send({ ...frame, id: serial });
  return reply.promise;
}

function dispatch(channel, ...args) {
  for (const each of listeners) if (each.channel === channel) each.callback(...args);
}

handlers.reply = ({ id, error, result }) => {
  if (error) replies.get(id)?.reject(new Error(error));
  else replies.get(id)?.resolve(result);
  replies.delete(id);
};
handlers.emit = ({ channel, payload, sender }) => dispatch(channel, payload, sender);

export const socket = strict("game.socket", {
  id: undefined,
  connected: false,
  on: (channel, callback) => listeners.push({ channel, callback }),
  off(channel, callback) {
    listeners = listeners.filter((each) => each.channel !== channel || each.callback !== callback);
  },
  emit(channel, payload, ...more) {
    if (more.length) violation("game.socket.emit has no documented third argument");
    send({ kind: "emit", channel, payload });
  },
});

export function connect(user, tab) {
  const address = new URL(`socket?${new URLSearchParams({ user, tab })}`, location.href);
  address.protocol = "ws:";
  link = new WebSocket(address);
  link.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    // Until the world has loaded there are no handlers for its changes, which it will include.
    handlers[frame.kind]?.(frame);
  };
  const closed = new Promise((resolve) => {
    link.onclose = () => {
      socket.connected = false;
      dispatch("disconnect", "transport close");
      resolve();
    };
  });
  standin.disconnect = () => {
    link.close();
    return closed;
  };
  standin.reconnect = () => connect(user, tab);
  return new Promise((resolve) => {
    link.onopen = () => {
      Object.assign(socket, { connected: true, id: randomID(20) });
      for (const text of unsent.splice(0)) link.send(text);
      dispatch("connect");
      resolve();
    };
  });
}
