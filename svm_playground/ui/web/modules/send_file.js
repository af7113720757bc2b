// Presses the hidden button beside it, once for each click on the visible one. See ui/downloads.py.

import {unpack} from "./unpack.js";

/** @type {Set<unknown>} */
const answered = new Set();

/** @param {Component<Uint8Array>} component */
export default function update({data, parentElement}) {
  const {click} = unpack(data), group = parentElement.closest('[class*="st-key-download-"]');
  const press = () => {
    /** @type {HTMLElement | null | undefined} */
    const button = group?.querySelector('[data-testid="stDownloadButton"] button:enabled');
    if (answered.has(click) || !group?.isConnected) return;
    if (!button) return void setTimeout(press, 50);  // It is still loading, or busy with a file.
    answered.add(click);
    button.click();
  };
  press();
}
