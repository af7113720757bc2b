// Reads what picture/packing.py writes.

const ARRAYS = {f8: Float64Array, f4: Float32Array, u1: Uint8Array};

/**
 * Read an array that `_in_steps` has written: all the low bytes of its changes, and then the high ones.
 * @param {Uint8Array} bytes
 * @param {number} low
 * @param {number} step
 */
function fromSteps(bytes, low, step) {
  const values = new Float64Array(bytes.length / 2);
  for (let k = 0, slope = 0, level = 0; k < values.length; k++) {
    slope = (slope + bytes[k] + 256 * bytes[values.length + k] - 128) & 0xffff;
    level = (level + slope) & 0xffff;
    values[k] = level ? low + step * level : NaN;
  }
  return values;
}

/**
 * Each array becomes `{shape, typed}`, where `typed` holds its numbers row by row.
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function unpack(bytes) {
  const {buffer} = new Uint8Array(bytes);  // a copy, which starts at a multiple of eight
  const arraysStart = 4 + new DataView(buffer).getUint32(0, true);

  /** @param {{dtype: keyof typeof ARRAYS | "steps", shape: number[], offset: number, low: number, step: number}} place */
  function array({dtype, shape, offset, low, step}) {
    const length = shape.reduce((a, b) => a * b, 1), start = arraysStart + offset;
    if (dtype === "steps") return {shape, typed: fromSteps(new Uint8Array(buffer, start, 2 * length), low, step)};
    return {shape, typed: new ARRAYS[dtype](buffer, start, length)};
  }

  const text = new TextDecoder().decode(bytes.subarray(4, arraysStart));
  return JSON.parse(text, (_, value) => value?.dtype ? array(value) : value);
}
