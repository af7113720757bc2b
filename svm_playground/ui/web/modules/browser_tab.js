// Tells the server which browser tab this is, so that it can find the tab's kept workspace.
// The key is in sessionStorage, which survives a reload and which no other tab or link can read.

/**
 * The place of a frame among those of its page, and of each frame around it.
 * @param {Window} frame
 * @returns {number[]}
 */
function placeOf(frame) {
  if (frame === frame.parent) return [];
  const siblings = Array.from({length: frame.parent.length}, (_, k) => frame.parent[k]);
  return [...placeOf(frame.parent), siblings.indexOf(frame)];
}

/**
 * All the frames of a browser tab share one storage, so each needs a name of its own in it.
 * Its address changes with the work, but `window.name` keeps the first through the frame's reload.
 */
function frameName() {
  if (window === window.parent) return "";
  const [{name: address}] = performance.getEntriesByType("navigation");
  if (!window.name.startsWith("svm-frame ")) window.name = `svm-frame ${placeOf(window).join()} ${address}`;
  return window.name;
}

const STORAGE_NAME = `svm-playground-tab${frameName()}`;

/**
 * @typedef {object} Tab
 * @property {string} key
 * @property {string} [copyOf] the key of the tab that this one is a duplicate of
 * @property {string} table the name of the table that it has open
 * @property {boolean} isOpen false between two loads of its page
 */

/** @returns {Tab | null} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_NAME) ?? "null");
  } catch {
    return null;  // A frame on another site may have no storage.
  }
}

/** @param {Tab} tab */
function store(tab) {
  try {
    sessionStorage.setItem(STORAGE_NAME, JSON.stringify(tab));
  } catch {
    // Without storage, a reload starts from the address alone.
  }
}

/**
 * A duplicate starts with a copy of the storage, in which the tab is still marked as open.
 * @returns {Tab}
 */
function thisTab() {
  const earlier = stored();
  if (earlier && !earlier.isOpen) return {...earlier, isOpen: true};
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const key = Array.from(bytes, byte => byte.toString(16).padStart(2, "0")).join("");
  return {key, copyOf: earlier?.key, table: earlier?.table ?? "", isOpen: true};
}

class Greeter {
  tab = thisTab();
  greetings = 0;

  /** @param {Component<unknown>} component */
  constructor(component) {
    this.component = component;
    addEventListener("pagehide", () => store({...this.tab, isOpen: false}));
    addEventListener("pageshow", () => store(this.tab));
    // A server that has restarted knows no widget or fragment of this page, so ask for a new one.
    const attribute = "data-test-connection-state", app = document.querySelector(`[${attribute}]`);
    const observer = new MutationObserver(() => {
      if (app?.getAttribute(attribute) === "CONNECTED") this.greet();
    });
    if (app) observer.observe(app, {attributeFilter: [attribute]});
    this.greet();
  }

  greet() {
    store(this.tab);
    this.component.setStateValue("hello", {...this.tab, count: ++this.greetings});
  }
}

/** @param {Component<{table: string | null}>} component */
export default function update(component) {
  const page = /** @type {{svmGreeter?: Greeter}} */ (globalThis);
  const greeter = page.svmGreeter ??= new Greeter(component);
  greeter.component = component;
  if (component.data.table !== null && component.data.table !== greeter.tab.table) {
    greeter.tab.table = component.data.table;
    greeter.greet();
  }
}
