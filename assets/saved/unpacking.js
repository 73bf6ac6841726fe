// Undoes components/saving/packing.py.

/** @typedef {{words: number, low?: number, step?: number}} Packing */

/** @param {Uint8Array} planes */
function wordsOf(planes) {
  const count = planes.length / 4;
  const words = new Int32Array(count);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const low = planes[i] | (planes[count + i] << 8);
    const word = low | (planes[2 * count + i] << 16) | (planes[3 * count + i] << 24);
    sum = (sum + ((word >>> 1) ^ -(word & 1))) | 0;
    words[i] = sum;
  }
  return words;
}

/** @type {(words: Int32Array, packing: Packing) => string} In base64, as a server sends it. */
function dataOf(words, { low = 0, step }) {
  const values = step
    ? Float32Array.from(words, (word) => (word ? low + (word - 1) * step : Number.NaN))
    : words.slice();
  let text = "";
  for (const byte of new Uint8Array(values.buffer)) text += String.fromCharCode(byte);
  return btoa(text);
}

/**
 * A scene's JSON. Each array is rebuilt only when a picture needs it.
 * @param {Uint8Array} bytes
 */
export function unpacked(bytes) {
  const end = bytes.indexOf("\n".charCodeAt(0));
  const json = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const words = wordsOf(bytes.subarray(end + 1));
  let start = 0;
  for (const array of json.arrays) {
    const own = words.subarray(start, start + array.words);
    start += array.words;
    Object.defineProperty(array, "data", { get: () => dataOf(own, array) });
  }
  return json;
}
