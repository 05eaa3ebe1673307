/** The world's set-up, the controls that tests use, and the guard against unmodelled API. */

export const setup = await (await fetch("setup.json")).json();
export const v14 = setup.generation >= 14;

/** Not part of Foundry: what tests script and inspect. */
export const standin = {
  violations: [],
  dice: [],
  rolled: [],
  throws: [],
  notifications: [],
  chatNotifications: [],
};

/** Recorded as well as thrown, so that a module's `catch` cannot hide it. */
export function violation(message) {
  standin.violations.push(message);
  throw new Error(`Stand-in: ${message}`);
}

// The language and its libraries probe any object for these.
const PROBED = new Set(["then", "toJSON", "_$litType$", "_$litDirective$", "nodeType"]);

/** Make any read of a missing property throw, by ending the prototype chain in a trap. */
export function strict(name, object) {
  const trap = new Proxy(Object.create(Object.getPrototypeOf(object)), {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || PROBED.has(key)) {
        return Reflect.get(target, key, receiver);
      }
      return violation(`${name}.${key} is not modelled for version ${setup.generation}`);
    },
  });
  return Object.setPrototypeOf(object, trap);
}

export function strictClass(type) {
  strict(`${type.name}#`, type.prototype);
  return strict(type.name, type);
}

export function onlyKeys(name, object, allowed) {
  for (const key of Object.keys(object ?? {})) {
    if (!allowed.includes(key)) {
      violation(`${name} option "${key}" is not modelled for version ${setup.generation}`);
    }
  }
}
