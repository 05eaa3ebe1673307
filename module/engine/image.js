// The image is a Python process frozen at build time: the memory that differs from a new
// WebAssembly instance, and the files that it may still open.
// Layout: the index's length (4 bytes), the index as JSON, then each part's bytes in order.

/** Room for Pyodide's snapshot header. The build pads the header to this size. */
export const HEADER_SIZE = 16384;

/**
 * @typedef {object} Image
 * @property {number} memorySize
 * @property {Uint8Array} header Pyodide's own snapshot, cut off where its memory would begin.
 * @property {[number, Uint8Array][]} memory Runs of bytes, by address.
 * @property {[string, Uint8Array][]} files Contents, by absolute path.
 */

/** @param {Image} image @returns {Uint8Array[]} The pieces of the file, in order. */
export function packImage({ memorySize, header, memory, files }) {
  /** @param {[unknown, Uint8Array][]} pieces */
  const sizes = (pieces) => pieces.map(([key, bytes]) => [key, bytes.length]);
  const index = new TextEncoder().encode(
    JSON.stringify({
      memorySize,
      memory: sizes(memory),
      files: sizes(files),
    }),
  );
  const length = new Uint8Array(Uint32Array.of(index.length).buffer);
  return [length, index, header, ...[...memory, ...files].map(([, bytes]) => bytes)];
}

/** @param {ArrayBuffer} buffer @returns {Image} */
export function unpackImage(buffer) {
  let offset = 4;
  /** @param {number} size */
  const take = (size) => {
    offset += size;
    return new Uint8Array(buffer, offset - size, size);
  };
  /** @template Key @param {[Key, number][]} sizes @returns {[Key, Uint8Array][]} */
  const takeAll = (sizes) => sizes.map(([key, size]) => [key, take(size)]);
  const index = JSON.parse(new TextDecoder().decode(take(new Uint32Array(buffer, 0, 1)[0])));
  return {
    memorySize: index.memorySize,
    header: take(HEADER_SIZE),
    memory: takeAll(index.memory),
    files: takeAll(index.files),
  };
}
