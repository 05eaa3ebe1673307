// Sealing text under a passphrase. Pages on plain HTTP have no `crypto.subtle`.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, managedNonce, randomBytes } from "@noble/ciphers/utils.js";
import { scryptAsync } from "@noble/hashes/scrypt.js";

/** Part of the stored format. Each guess costs 128 MB. The hash gives way to the page as it goes. */
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, dkLen: 32 };
const SMALLEST_PADDING = 64 * 1024;

/** @typedef {{salt: string, secret: string}} Key Both are in hexadecimal. */
/** @typedef {{salt: string, check: string, data: string}} Box `check` tells a wrong key from damage. */

/** @param {Key} key */
const cipher = (key) => managedNonce(xchacha20poly1305)(hexToBytes(key.secret));

/**
 * @param {string} passphrase
 * @param {(done: number) => void} onProgress
 * @returns {Promise<Key>}
 */
export async function deriveKey(passphrase, onProgress, salt = bytesToHex(randomBytes(16))) {
  // Keyboards spell accents in two ways, and phones add a space after a word.
  const text = passphrase.normalize("NFKC").trim();
  return { salt, secret: bytesToHex(await scryptAsync(text, salt, { ...SCRYPT, onProgress })) };
}

/**
 * @param {Key} key
 * @param {unknown} value
 * @returns {Box}
 */
export function seal(key, value) {
  const json = new TextEncoder().encode(JSON.stringify(value));
  const size = Math.max(SMALLEST_PADDING, 2 ** Math.ceil(Math.log2(json.length)));
  const padded = new Uint8Array(size).fill(" ".charCodeAt(0));
  padded.set(json);
  const sealed = (/** @type {Uint8Array} */ bytes) => bytesToHex(cipher(key).encrypt(bytes));
  return { salt: key.salt, check: sealed(new Uint8Array()), data: sealed(padded) };
}

/**
 * @param {Key} key
 * @param {string} sealed
 */
function opened(key, sealed) {
  try {
    return new TextDecoder().decode(cipher(key).decrypt(hexToBytes(sealed)));
  } catch {
    return undefined;
  }
}

/** @param {Key} key @param {Box} box */
export const fits = (key, box) => opened(key, box.check) !== undefined;

/**
 * @param {Key} key
 * @param {Box} box
 * @returns {unknown} Undefined if the box has been altered.
 */
export function unseal(key, box) {
  const json = opened(key, box.data);
  return json ? JSON.parse(json) : undefined;
}
