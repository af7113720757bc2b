// The way from modules/ to the scripts of this folder. untyped.d.ts has their types.

export {Cursor} from "./cursor.js";
export {Film, Player} from "./film.js";
export {element, Plot} from "./plot.js";
export {button, Toolbar} from "./toolbar.js";
export {TOOLS} from "./tools.js";
