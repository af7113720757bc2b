// The icons on our buttons. Each is a path of strokes in a square of 24 units.

const PIN = "M8 4h8M9 4v8l-2 3h10l-2-3V4M12 15v6";

export const ICONS = {
  undo: "M9 5L5 9l4 4M5 9h9.5a4.5 4.5 0 0 1 0 9H8",
  redo: "M15 5l4 4-4 4M19 9H9.5a4.5 4.5 0 0 0 0 9H16",
  pin: PIN,
  unpin: `${PIN}M3 3l18 18`,
  plus: "M6 12h12M12 6v12",
  minus: "M6 12h12",
  fit: "M3 8V5h4M21 8V5h-4M3 16v3h4M21 16v3h-4M7 9h10v6H7z",
  turn_left: "M12 3v9M8 11l-3 4 4.5 3.5M5 15c8 2 16 0 16-4 0-1.5-1.5-2.5-4-3",
  turn_right: "M12 3v9M16 11l3 4-4.5 3.5M19 15c-8 2-16 0-16-4 0-1.5 1.5-2.5 4-3",
  fold: "M11 2L8 5l3 3M8 5h4a7.5 7.5 0 1 1-7.5 7.5",
  home: "M5 10l7-5.5 7 5.5v10h-5v-6h-4v6H5z",
  download: "M12 5v10M8 11l4 4 4-4M5 16v3h14v-3",
  play: "M9 7l8 5-8 5z",
  pause: "M7.5 6v12h1.5V6zM15 6v12h1.5V6z",
  step_back: "M6.5 7v10M17.5 8l-6 4 6 4z",
  step_on: "M17.5 7v10M6.5 8l6 4-6 4z",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  help: "M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18M9.5 9.3a2.6 2.6 0 1 1 3.7 2.6c-.7.5-1.2 1-1.2 1.6M12 17v.1",
  more: "M5.5 12h1M11.5 12h1M17.5 12h1",
};
