import assert from "node:assert/strict";
import {test} from "node:test";
import {applyEdit, merged, pointsOf} from "../../svm_playground/ui/web/modules/edits.js";

const CLASSES = [{colour: "purple"}, {colour: "orange"}];

function figure() {
  const marks = {type: "scatter", mode: "markers", marker: {symbol: "square", size: 7}};
  return [
    {...marks, x: [1, 1, 5], y: [2, 2, 6], customdata: [10, 11, 12], meta: {role: "points", label: 1}},
    {...marks, name: "Class A", x: [1, 1], y: [2, 3]},
  ];
}

test("only traces with the role points can be held", () => {
  assert.deepEqual([...pointsOf(figure()).keys()], [10, 11, 12]);
});

test("a moved point takes its ring along, but not another point on its spot", () => {
  const traces = figure();
  applyEdit(traces, {op: "move", row: 10, at: [8, 9]}, CLASSES);
  assert.deepEqual(traces.map(({x, y}) => [x, y]), [[[8, 1, 5], [9, 2, 6]], [[8, 1], [9, 3]]]);
});

test("an edit that a frame already shows changes nothing", () => {
  for (const op of [{op: "put", points: [[13, 0, 0, 1]]}, {op: "erase", rows: [12]}, {op: "move", row: 10, at: [8, 9]}]) {
    const traces = figure();
    applyEdit(traces, op, CLASSES);
    const once = structuredClone(traces);
    applyEdit(traces, op, CLASSES);
    assert.notDeepEqual(once, figure());
    assert.deepEqual(traces, once);
  }
});

test("a new point looks like its class, and an erased one cannot be held", () => {
  const traces = figure();
  applyEdit(traces, {op: "put", points: [[13, 0, 4, 1]]}, CLASSES);
  applyEdit(traces, {op: "erase", rows: [10, 12]}, CLASSES);
  assert.deepEqual(traces[2].marker, {symbol: "square", size: 7, color: "orange"});
  assert.deepEqual([...pointsOf(traces).values()], [{row: 11, label: 1, xy: [1, 2]}, {row: 13, label: 1, xy: [0, 4]}]);
});

test("a stroke gathers its steps, and a drag keeps only its last", () => {
  assert.deepEqual([{op: "erase", rows: [1]}, {op: "erase", rows: [2, 3]}].reduce(merged, null).rows, [1, 2, 3]);
  assert.deepEqual([{op: "move", at: [0, 0]}, {op: "move", at: [1, 1]}].reduce(merged, null).at, [1, 1]);
});
