import assert from "node:assert/strict";
import {test} from "node:test";
import {colouring, inkOf} from "../../svm_playground/ui/web/modules/colours.js";
import {plainAndBold} from "../../svm_playground/ui/web/modules/cover.js";
import {arrangement} from "../../svm_playground/ui/web/modules/legend.js";
import {thinned} from "../../svm_playground/ui/web/modules/lines.js";
import {canPaint} from "../../svm_playground/ui/web/modules/painter.js";

test("a thinned circle has far fewer corners, and stays within a tenth of a pixel", () => {
  const angles = Array.from({length: 2001}, (_, k) => Math.PI * k / 1000);
  const [piece] = thinned(angles.map(a => 100 * Math.cos(a)), angles.map(a => 100 * Math.sin(a)));
  assert.ok(piece.length > 20 && piece.length < 200);
  piece.slice(1).forEach(([x, y], k) => assert.ok(Math.hypot(x + piece[k][0], y + piece[k][1]) / 2 > 99.9));
});

test("NaN parts a line, and a line that turns back keeps its tip", () => {
  const pieces = thinned([NaN, 0, 1, 2, NaN, NaN, 0, 9, 3], [NaN, 0, 1, 2, NaN, NaN, 5, 5, 5]);
  assert.deepEqual(pieces, [[[0, 0], [2, 2]], [[0, 5], [9, 5], [3, 5]]]);
});

test("a colour scale blends its stops, may jump, and ends at its limits", () => {
  const colorscale = [[0, "#000000"], [0.5, "rgba(200,100,0,1)"], [0.5, "#0000ff"], [1, "#0000ff"]];
  const ink = inkOf({color: [-9, 1, 2, 9], colorscale, cmin: 0, cmax: 4});
  assert.deepEqual([0, 1, 2, 3].map(ink), ["rgb(0,0,0)", "rgb(100,50,0)", "rgb(0,0,255)", "rgb(0,0,255)"]);
});

test("what the painter does not know is left to plotly", () => {
  const axis = {range: [0, 1]}, data = [{type: "scatter"}, {type: "heatmap"}];
  assert.ok(canPaint({data, layout: {xaxis: axis, yaxis: axis}}));
  assert.ok(!canPaint({data: [{type: "bar"}], layout: {xaxis: axis, yaxis: axis}}));
  for (const yaxis of [undefined, {}, {...axis, type: "log"}]) assert.ok(!canPaint({data, layout: {xaxis: axis, yaxis}}));
});

test("a visitor's escaped text stays text", () => {
  assert.deepEqual(plainAndBold(String.raw`A **b** \*\*c\*\* \<i\> \\ 😀`), ["A ", "b", String.raw` **c** <i> \ 😀`]);
});

test("a legend keeps to one line while a slightly smaller font allows it", () => {
  const names = [35, 35, 55, 80, 64, 50, 40];
  assert.deepEqual(arrangement(names, 679, 7), {factor: 1, rows: 1, gap: 2});
  assert.deepEqual(arrangement(names, 610, 7), {factor: 10 / 12, rows: 1, gap: 1});
  assert.equal(arrangement(names, 374, 7).rows, 3);
  assert.equal(arrangement(names.slice(0, 5), 374, 7).rows, 3);
});

test("a value just beside the boundary has the colour of its own side", () => {
  const colourOf = colouring([[0, "#ff0000"], [0.5, "#ff0000"], [0.5, "#0000ff"], [1, "#0000ff"]], -3, 3);
  assert.deepEqual([-1e-4, 1e-4].map(colourOf), [-3, 3].map(colourOf));
});
