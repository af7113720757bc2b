// Colour scales, as plotly reads them.

const STEPS = 256;

/**
 * @param {string} colour "#rrggbb" or "rgba(r,g,b,a)"
 * @returns {number[]} red, green, blue and opacity, each from 0 to 255
 */
function channels(colour) {
  if (colour[0] === "#") return [...[1, 3, 5].map(k => parseInt(colour.slice(k, k + 2), 16)), 255];
  const [red, green, blue, opacity] = colour.slice("rgba(".length, -1).split(",").map(Number);
  return [red, green, blue, 255 * opacity];
}

/**
 * A function from a value to its colour. That is four bytes in one number, as an image holds them.
 * @param {ColourScale} scale
 * @param {number} low
 * @param {number} high
 * @returns {(value: number) => number}
 */
export function colouring(scale, low, high) {
  const stops = scale.map(([at, colour]) => ({at, colour: channels(colour)}));
  const bytes = new Uint8ClampedArray(4 * (STEPS + 1)), table = new Uint32Array(bytes.buffer);
  for (let step = 0, next = 1; step <= STEPS; step++) {
    const at = step / STEPS;
    while (next < stops.length - 1 && stops[next].at <= at) next++;
    const [from, to] = [stops[next - 1], stops[next]], share = (at - from.at) / (to.at - from.at);
    from.colour.forEach((channel, k) => bytes[4 * step + k] = channel + share * (to.colour[k] - channel));
  }
  // Rounding down keeps a value just below the middle on its own side of the boundary.
  return value => table[Math.floor(STEPS * Math.min(Math.max((value - low) / (high - low) || 0, 0), 1))];
}

/**
 * A function from a point's position in its trace to its colour.
 * @param {Ink} ink
 * @returns {(k: number) => string}
 */
export function inkOf({color = "", colorscale = [], cmin = 0, cmax = 1}) {
  if (typeof color === "string") return () => color;
  const colourOf = colouring(colorscale, cmin, cmax);
  return k => `rgb(${new Uint8Array(Uint32Array.of(colourOf(color[k])).buffer, 0, 3)})`;
}
