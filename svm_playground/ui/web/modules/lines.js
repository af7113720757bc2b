// The cost of painting a line grows with its corners, and most of a contour's cannot be seen.

const TOLERANCE = 0.1;  // pixels

/**
 * The pieces of a line, which NaN parts, without the corners that hardly change its course.
 * @param {number[]} x
 * @param {number[]} y
 */
export function thinned(x, y) {
  /** @type {Pair[][]} */
  const pieces = [];

  /**
   * Add the corners after `first` up to `last`, by the method of Douglas and Peucker.
   * @param {Pair[]} piece
   * @param {number} first
   * @param {number} last
   */
  function addCorners(piece, first, last) {
    const dx = x[last] - x[first], dy = y[last] - y[first], squared = dx * dx + dy * dy || 1;
    let furthest = 0, most = TOLERANCE ** 2;
    for (let k = first + 1; k < last; k++) {
      const a = x[k] - x[first], b = y[k] - y[first], along = Math.min(Math.max((a * dx + b * dy) / squared, 0), 1);
      const away = (a - along * dx) ** 2 + (b - along * dy) ** 2;
      if (away > most) [furthest, most] = [k, away];
    }
    if (!furthest) return void piece.push([x[last], y[last]]);
    addCorners(piece, first, furthest);
    addCorners(piece, furthest, last);
  }

  for (let first = 0, last = 0; first < x.length; first = ++last) {
    if (isNaN(x[first] + y[first])) continue;
    while (!isNaN(x[last + 1] + y[last + 1])) last++;
    pieces.push([[x[first], y[first]]]);
    addCorners(pieces[pieces.length - 1], first, last);
  }
  return pieces;
}
