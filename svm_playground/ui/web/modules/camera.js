// From the spots of a three-dimensional figure to pixels. picture/space.py describes the scene.

const DISTANCE = 6.5;  // from the eye to the middle of the box, which is 2 wide
const DEGREES_PER_PIXEL = 0.3;
const TILTS = [2, 85];  // degrees, so that the eye stays above the floor, and up stays up

/**
 * The angles after a drag by some pixels.
 * @param {Angles} angles
 * @param {number} right
 * @param {number} down
 * @returns {Angles}
 */
export function turned({turn, tilt}, right, down) {
  const raised = tilt + DEGREES_PER_PIXEL * down;
  return {turn: turn - DEGREES_PER_PIXEL * right, tilt: Math.min(Math.max(raised, TILTS[0]), TILTS[1])};
}

/**
 * A function from lists of x, y and z to lists of pixels: across, down, and away from the eye.
 * @param {Scene} scene
 * @param {Angles} angles
 * @param {number[]} size
 * @returns {(x: Numbers, y: Numbers, z: Numbers) => number[][]}
 */
export function projection({box, height, radius, extraTilt = 0}, angles, [width, tall]) {
  const [turn, tilt] = [angles.turn, Math.min(angles.tilt + extraTilt, TILTS[1])].map(angle => angle * Math.PI / 180);
  const [cosTurn, sinTurn, cosTilt, sinTilt] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
  const middle = box.map(([low, high]) => (low + high) / 2);
  const unit = box.map(([low, high], k) => 2 * (k === 2 ? height : 1) / (high - low));
  const scale = Math.min(0.46 * width / radius, 0.46 * tall / (height * cosTilt + radius * (0.1 + sinTilt)));
  return (xs, ys, zs) => {
    const across = [], down = [], away = [];
    for (let k = 0; k < xs.length; k++) {
      const x = unit[0] * (xs[k] - middle[0]), y = unit[1] * (ys[k] - middle[1]), z = unit[2] * (zs[k] - middle[2]);
      const back = y * cosTurn - x * sinTurn, depth = back * cosTilt - z * sinTilt;
      const size = depth > 1 - DISTANCE ? scale * DISTANCE / (DISTANCE + depth) : NaN;  // Nothing is seen from too near.
      across.push(width / 2 + size * (x * cosTurn + y * sinTurn));
      down.push(0.48 * tall - size * (back * sinTilt + z * cosTilt));
      away.push(-size * DISTANCE + scale * DISTANCE);  // With this measure, a flat mesh stays flat in pixels.
    }
    return [across, down, away];
  };
}
