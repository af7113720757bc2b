// Reads what picture/packing.py writes.

const ARRAYS = {f8: Float64Array, f4: Float32Array, u1: Uint8Array};

/**
 * Each array becomes `{shape, typed}`, where `typed` holds its numbers row by row.
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function unpack(bytes) {
  const {buffer} = new Uint8Array(bytes);  // a copy, which starts at a multiple of eight
  const arraysStart = 4 + new DataView(buffer).getUint32(0, true);

  /** @param {{dtype: keyof typeof ARRAYS, shape: number[], offset: number}} place */
  function array({dtype, shape, offset}) {
    const length = shape.reduce((a, b) => a * b, 1);
    return {shape, typed: new ARRAYS[dtype](buffer, arraysStart + offset, length)};
  }

  const text = new TextDecoder().decode(bytes.subarray(4, arraysStart));
  return JSON.parse(text, (_, value) => value?.dtype ? array(value) : value);
}
