import assert from "node:assert/strict";
import {test} from "node:test";
import {projection, turned} from "../../svm_playground/ui/web/modules/camera.js";
import {mover} from "../../svm_playground/ui/web/modules/morph.js";
import {Raster} from "../../svm_playground/ui/web/modules/raster.js";

globalThis.document = {createElement: () => ({})};
globalThis.ImageData = function (width, height) {
  Object.assign(this, {width, height});
};

const SCENE = {box: [[0, 10], [0, 10], [0, 4]], height: 0.7, radius: 1.6};
const close = (a, b) => assert.ok(Math.abs(a - b) < 1e-4, `${a} is not ${b}`);

test("a short drag turns gently, and no drag takes the eye under the floor or over the top", () => {
  assert.ok(Math.abs(turned({turn: 0, tilt: 20}, 30, 0).turn) <= 10);
  assert.ok(turned({turn: 0, tilt: 20}, 0, -5000).tilt > 0);
  assert.ok(turned({turn: 0, tilt: 20}, 0, 5000).tilt < 90);
});

test("from the front, x runs right, z up and y away, and the box is in sight from any angle", () => {
  const [across, down, away] = projection(SCENE, {turn: 0, tilt: 10}, [600, 500])([5, 9, 5, 5], [5, 5, 9, 5], [2, 2, 2, 4]);
  assert.ok(across[1] > across[0] && away[2] > away[0] && down[3] < down[0]);
  for (let turn = 0; turn < 360; turn += 15) {
    for (const tilt of [2, 30, 60, 85]) {
      const [x, y] = projection(SCENE, {turn, tilt}, [600, 500])([0, 0], [0, 0], [0, 4]);
      assert.ok(x.every(at => at > 0 && at < 600) && y.every(at => at > 0 && at < 500), `${turn}, ${tilt}`);
    }
  }
});

test("a see-through mesh covers each pixel once, and a solid one hides what lies behind it", () => {
  const raster = new Raster(), grid = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
  const x = [-1, 7.5, 21, -1, 12.3, 21, -1, 9.5, 21], y = [-1, -1, -1, 8.5, 11.1, 9.5, 21, 21, 21];
  raster.clear([20, 20], 400);
  raster.add({x: grid, color: "#ff0000", opacity: 0.5}, [x, y, x], false);
  assert.ok(raster.ink.every((value, k) => value === [127.5, 0, 0, 0.5][k % 4]));
  close(raster.depthAt(4.5, 3), 4.5);
  raster.add({x: grid, color: "#00ff00", isSolid: true}, [x, y, x], false);
  raster.add({x: grid, color: "#0000ff", isSolid: true}, [x, y, x.map(() => 10)], false);
  assert.deepEqual([...raster.ink.subarray(4 * 9, 4 * 11)], [0, 255, 0, 1, 0, 0, 255, 1]);
});

test("the unfolding starts at the flat picture's pixels and ends at the unfolded one's", () => {
  const film = {window: [-3, 3, -3, 3], hasEqualScale: true, turn: 2}, axes = [x => 100 + 50 * x, y => 300 - 20 * y];
  const [start, end] = [0, 1].map(time => mover(film, axes, [800, 600], time)([3], [-3], [2], [5]));
  [start.x, start.y, end.x, end.y].forEach(([value], k) => close(value, [700, 600, 200, 200][k]));
});
