// From a figure as Python sends it to one that plotly can draw.

/** @param {{shape: number[], typed: ArrayLike<number>}} array */
function decodeArray({shape, typed: values}) {
  const width = shape[shape.length - 1], row = (/** @type {number} */ i) => {
    const numbers = Array(width);
    for (let k = 0; k < width; k++) numbers[k] = values[i * width + k];
    return numbers;
  };
  return shape.length === 1 ? row(0) : Array.from({length: shape[0]}, (_, i) => row(i));
}

/**
 * @param {any} from
 * @param {any} to
 * @param {number} share
 * @returns {any}
 */
function mix(from, to, share) {
  if (Array.isArray(from)) return from.map((item, k) => mix(item, to[k], share));
  return typeof from === "number" ? from + share * (to - from) : from;
}

/**
 * Return a film's value at a time, which is a frame's number or lies between two.
 * @param {unknown[]} frames
 * @param {number} time
 * @param {(frame: unknown) => unknown} read
 */
function between(frames, time, read) {
  const k = Math.min(Math.floor(time), frames.length - 1), share = time - k;
  if (!share || k + 1 === frames.length) return read(frames[k]);
  return mix(read(frames[k]), read(frames[k + 1]), share * share * (3 - 2 * share));
}

/**
 * Return a fresh copy at a film's time, with real arrays, and with some colours replaced.
 * @param {any} value
 * @param {Record<string, string>} colours
 * @param {number} time
 * @returns {any}
 */
export function decode(value, colours, time, key = "") {
  if (typeof value === "string") return (key.endsWith("color") && colours[value]) || value;
  if (Array.isArray(value)) return value.map(item => decode(item, colours, time, key));
  if (value === null || typeof value !== "object") return value;
  if ("typed" in value) return decodeArray(value);
  if ("keys" in value) return between(value.keys, time, frame => decode(frame, colours, time, key));
  return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, decode(item, colours, time, k)]));
}
