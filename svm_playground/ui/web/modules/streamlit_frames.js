// Frames on a Streamlit page. They come over our own socket, and their words go over Streamlit's.

import {Cover} from "./cover.js";
import {LiveSocket} from "./socket.js";

/** This file is served as web/VERSION/modules/streamlit_frames.js, beside the route `live`. */
export const live = new LiveSocket(new URL("../../../live", import.meta.url).href.replace(/^http/, "ws"));

/** @type {FrameSource} */
export const frames = {
  get isQuick() {
    return live.isQuick;
  },
  begin() {
    live.wake();
    return new Cover();
  },
  ask: question => live.ask(question),
};
