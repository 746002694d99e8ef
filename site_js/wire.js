// The arrays in Python's JSON. See nn_labs/runtime/wire.py.

/** @typedef {{type: keyof typeof TYPES, base64: string}} Packed */

const TYPES = { i1: Int8Array, u1: Uint8Array, f4: Float32Array, f8: Float64Array };

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Blob} blob */
export async function base64Of(blob) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    Object.assign(reader, { onload: resolve, onerror: () => reject(reader.error) }).readAsDataURL(blob);
  });
  return String(reader.result).split(";base64,")[1] ?? "";
}

/** @typedef {Int8Array | Uint8Array | Float32Array | Float64Array} Numbers */

/** @type {WeakMap<Packed, Numbers>} */
const unpacked = new WeakMap();

/** @param {Packed} packed */
export function unpack(packed) {
  const array = unpacked.get(packed) ?? new TYPES[packed.type](bytesOf(packed.base64).buffer);
  unpacked.set(packed, array);
  return array;
}
