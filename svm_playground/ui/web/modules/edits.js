// Edits that Python has not yet drawn. They show at once, however long the next fit takes.

/** @typedef {{row: number, label: number, xy: Pair}} Point */

/** @type {Pair} */
const NOWHERE = [NaN, NaN];

/**
 * A gesture is one operation. A brush or an eraser adds to it, and any other step replaces it.
 * @param {Op | null} held
 * @param {Op} step
 * @returns {Op}
 */
export function merged(held, step) {
  if (held?.points && step.points) return {...step, points: [...held.points, ...step.points]};
  if (held?.rows && step.rows) return {...step, rows: [...held.rows, ...step.rows]};
  return step;
}

/** @param {Figure["data"]} traces */
function markerTraces(traces) {
  return traces.filter(trace => trace.type === "scatter").filter(trace => trace.mode === "markers");
}

/**
 * The points that tools can take hold of, by their row.
 * @param {Figure["data"]} traces
 * @returns {Map<number, Point>}
 */
export function pointsOf(traces) {
  const points = new Map();
  for (const {meta, customdata, x, y} of markerTraces(traces)) {
    if (meta?.role !== "points") continue;
    customdata?.forEach((row, k) => isNaN(x[k]) || points.set(row, {row, label: meta.label, xy: [x[k], y[k]]}));
  }
  return points;
}

/**
 * Change the traces to show an operation. One that they already show changes nothing.
 * @param {Figure["data"]} traces
 * @param {Op} op
 * @param {{colour: string}[]} classes
 */
export function applyEdit(traces, {op, row = 0, at = NOWHERE, rows = [], points = []}, classes) {
  if (op === "move") move(traces, [row], at);
  if (op === "erase") move(traces, rows, NOWHERE);
  if (op === "put") add(traces, points, classes);
}

/**
 * A point takes its ring and its cross along.
 * @param {Figure["data"]} traces
 * @param {number[]} rows
 * @param {Pair} to
 */
function move(traces, rows, to) {
  const moved = new Set(rows), all = markerTraces(traces);
  /** @type {Map<number, number>} y by x */
  const spots = new Map();
  for (const {customdata, x, y} of all.filter(trace => trace.meta?.role === "points")) {
    customdata?.forEach((row, k) => {
      if (!moved.has(row)) return;
      spots.set(x[k], y[k]);
      [x[k], y[k]] = to;
    });
  }
  for (const {x, y} of all.filter(trace => trace.meta?.role !== "points")) {
    for (let k = 0; k < x.length; k++) if (spots.get(x[k]) === y[k]) [x[k], y[k]] = to;
  }
}

/**
 * @param {Figure["data"]} traces
 * @param {NonNullable<Op["points"]>} points
 * @param {{colour: string}[]} classes
 */
function add(traces, points, classes) {
  const shown = pointsOf(traces), fresh = points.filter(([row]) => !shown.has(row));
  if (!fresh.length) return;
  const label = fresh[0][3], [customdata, x, y] = [0, 1, 2].map(k => fresh.map(point => point[k]));
  const {symbol, size = 9} = markerTraces(traces).find(trace => trace.meta?.label === label)?.marker ?? {};
  const marker = {symbol, size, color: classes[label]?.colour};
  traces.push({type: "scatter", mode: "markers", x, y, customdata, marker, meta: {role: "points", label}});
}
