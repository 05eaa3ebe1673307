import { onlyKeys, setup, strict } from "./strict.js";

export const isPlain = (value) => value?.constructor === Object;

/** Like Foundry's, it copies plain data and passes class instances through. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, deepClone(each)]));
}

export function getProperty(object, path) {
  let found = object;
  for (const key of path.split(".")) {
    if (!found || typeof found !== "object" || !(key in found)) return undefined;
    found = found[key];
  }
  return found;
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let target = object;
  for (const key of keys) {
    target[key] ??= {};
    target = target[key];
  }
  target[last] = value;
}

export function mergeObject(original, other, options = {}) {
  onlyKeys("mergeObject", options, ["inplace"]);
  const target = options.inplace === false ? deepClone(original) : original;
  for (const [key, value] of Object.entries(other)) {
    const present = getProperty(target, key);
    if (isPlain(value) && isPlain(present)) mergeObject(present, value);
    else setProperty(target, key, deepClone(value));
  }
  return target;
}

export function randomID(length = 16) {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => letters[byte % letters.length]).join("");
}

export const escapeHTML = (text) =>
  String(text).replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

export function element(tag, properties = {}, ...children) {
  const { dataset = {}, ...rest } = properties;
  const made = Object.assign(document.createElement(tag), rest);
  Object.assign(made.dataset, dataset);
  made.append(...children);
  return made;
}

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

/** Foundry's Collection: a Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(transform) {
    return this.contents.map(transform);
  }
  some(test) {
    return this.contents.some(test);
  }
  forEach(visit) {
    for (const each of this) visit(each);
  }
  getName(name) {
    return this.find((each) => each.name === name);
  }
}
strict("Collection#", Collection.prototype);

export const utils = strict("foundry.utils", {
  deepClone,
  escapeHTML,
  getProperty,
  mergeObject,
  randomID,
  setProperty,
  hasProperty: (object, path) => getProperty(object, path) !== undefined,
  getRoute: (path) => `${setup.prefix}/${path.replace(/^\//, "")}`,
  debounce(callback, delay) {
    let timer;
    return (...args) => {
      clearTimeout(timer);
      timer = setTimeout(callback, delay, ...args);
    };
  },
  saveDataToFile(data, type, download) {
    element("a", { href: URL.createObjectURL(new Blob([data], { type })), download }).click();
  },
});
