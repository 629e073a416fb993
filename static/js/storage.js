// localStorage that falls back on memory where a browser forbids it or it is full.

/** @type {Map<string, unknown>} */
const memory = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function load(key, fallback) {
  if (memory.has(key)) return /** @type {T} */ (memory.get(key));
  try {
    return JSON.parse(localStorage.getItem(`smena:${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(`smena:${key}`, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}
