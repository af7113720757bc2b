// The room that a map's legend needs. Its margins are fixed, so plotly cannot make that room.

const SYMBOL = 42;  // pixels that plotly adds to each name, with the indentation in picture/theme.py
const MOST_GAP = 8;  // pixels more, where there is room
const SMALLER = [1, 11 / 12, 10 / 12];  // The font may shrink this far, to keep to one line.
const PLOTLY_FONT = '"Open Sans", verdana, arial, sans-serif';

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/**
 * Names that do not fit on one line stand in columns, as wide as the widest.
 * @param {number[]} widths of the names in the usual font
 * @param {number} room the figure's width
 * @param {number} slots the least number of entries that columns keep room for
 */
export function arrangement(widths, room, slots) {
  const total = widths.reduce((sum, width) => sum + width, 0);
  const factor = SMALLER.find(factor => factor * total + SYMBOL * widths.length + 8 <= room);
  if (factor) return {factor, rows: 1, gap: Math.min(Math.floor((room - 8 - factor * total) / widths.length) - SYMBOL, MOST_GAP)};
  const columns = Math.max(Math.floor((room - 6) / (SMALLER[1] * Math.max(...widths) + SYMBOL)), 1);
  return {factor: SMALLER[1], rows: Math.ceil(Math.max(widths.length, slots) / columns), gap: 0};
}

/** @param {Figure} figure */
export function makeRoomForLegend({data, layout}) {
  const {font} = layout.legend, listed = data.filter(trace => trace.type === "scatter").filter(trace => trace.showlegend !== false);
  const pen = ruler ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = `${font.size}px ${layout.font.family ?? PLOTLY_FONT}`;
  const widths = listed.map(({name = ""}) => pen.measureText(name.replace(/&#?\w+;/g, "%")).width);
  const {factor, rows, gap} = arrangement(widths, layout.width, layout.meta.legendSlots);
  layout.margin.b += (1.3 * font.size + 5.4) * rows;
  layout.legend.indentation += gap;
  font.size *= factor;
}
