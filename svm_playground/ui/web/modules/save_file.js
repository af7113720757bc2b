// Fetches the file that a click has asked for, and saves it once. See ui/downloads.py.

import {unpack} from "./unpack.js";

const KEPT_MS = 60_000;  // The browser needs the blob until it has written the file.

/** @type {Set<string>} */
const fetched = new Set();

/** @param {Component<Uint8Array>} component */
export default async function update({data, parentElement}) {
  const {token, name} = unpack(data);
  if (fetched.has(token)) return;
  fetched.add(token);
  parentElement.textContent = "";
  try {
    const response = await fetch(new URL(`../../../files/${token}`, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  } catch {
    const isLatest = [...fetched].at(-1) === token;  // A second click replaces the first one's file.
    if (isLatest) parentElement.textContent = "The file did not arrive. Click again.";
  }
}
