// What a page shows from taking hold of something until Python has drawn the result of letting go.

const STILL_MS = 120;  // After this pause, the hand counts as still.
const CHECK_MS = 100;

/**
 * @typedef {object} Follower a canvas that shows the frames
 * @property {HTMLElement} root
 * @property {CanvasMessage} message
 * @property {boolean} isBusy whether something is held on it, or on its way to Python
 * @property {object} mail
 * @property {() => void} redraw
 */

/**
 * @typedef {object} Control a slider, or a row of tiles, that the frames follow
 * @property {HTMLElement} root
 * @property {{name: string}} data
 * @property {number} position
 * @property {number} awaited the number of its last move
 * @property {() => void} showValue
 */

/** @type {Map<string, Preview>} */
const previews = new Map();

export class Preview {
  /** @type {Set<Follower>} */
  followers = new Set();
  /** @type {Set<Control>} */
  controls = new Set();
  /** @type {Control | null} the one that was last used */
  control = null;
  /** @type {Frame | null} the newest one that has figures */
  frame = null;
  /** @type {Words | null} It exists for as long as the preview is open. */
  cover = null;
  isStill = false;  // as the frame on show was asked for
  isTooSlow = false;
  stillTimer = 0;
  checkTimer = 0;

  /**
   * @param {string} name
   * @param {FrameSource} frames
   */
  constructor(name, frames) {
    this.name = name;
    this.frames = frames;
  }

  /**
   * @param {string} name
   * @param {FrameSource} frames
   */
  static named(name, frames) {
    const preview = previews.get(name) ?? new Preview(name, frames);
    previews.set(name, preview);
    return preview;
  }

  get canvases() {
    for (const canvas of this.followers) if (!canvas.root.isConnected) this.followers.delete(canvas);
    return [...this.followers];
  }

  showValues() {
    for (const control of this.controls) {
      if (control.root.isConnected) control.showValue();
      else this.controls.delete(control);
    }
  }

  /**
   * A slider's position and text in the picture on show, while frames keep up.
   * @param {string} name
   */
  thumb(name) {
    return this.frames.isQuick ? this.frame?.thumbs[name] : undefined;
  }

  /**
   * The hand has moved.
   * @param {Control} [control] what it holds, unless that is on the canvas
   */
  follow(control) {
    if (!this.open(control)) return;
    this.isStill = false;
    this.ask(false);
    this.stillTimer = setTimeout(() => this.frames.isQuick && this.ask(true), STILL_MS);
  }

  /**
   * The hand has let go. A slow fit is left to the page, which is about to begin it.
   * @param {Control} [control]
   */
  letGo(control) {
    if (!this.open(control)) return;
    if (this.frames.isQuick) return this.ask(true);
    clearTimeout(this.stillTimer);
    this.frames.ask(null);
  }

  /**
   * Return whether there is anything to follow.
   * @param {Control} [control]
   */
  open(control) {
    if (!this.canvases.length) return false;
    this.control = control ?? this.control;
    if (!this.cover) {
      this.cover = this.frames.begin();
      this.checkTimer = setInterval(() => {  // Nothing tells us of a late frame, or of a control that has gone.
        this.showValues();
        this.closeIfDone();
      }, CHECK_MS);
    }
    return true;
  }

  /** @param {boolean} isStill */
  ask(isStill) {
    clearTimeout(this.stillTimer);
    const {name, cover, control} = this, used = this.canvases.find(({isBusy}) => isBusy);
    const request = {preview: name, canvas: used?.message.key, mail: used?.mail, control: control && [control.data.name, control.position], is_still: isStill};
    this.frames.ask({request, onFrame: frame => cover === this.cover && this.show(frame, isStill)});
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isStill
   */
  show(frame, isStill) {
    [this.isStill, this.isTooSlow] = [isStill, frame.is_too_slow && !isStill];
    if (Object.keys(frame.figures).length) this.frame = frame;
    requestAnimationFrame(() => {
      this.cover?.show(frame.texts, this.isTooSlow);
      this.showValues();
    });
    for (const canvas of this.canvases) canvas.redraw();
  }

  closeIfDone() {
    const awaited = this.control?.root.isConnected ? this.control.awaited : 0;
    if (!this.cover || this.canvases.some(({isBusy, message}) => isBusy || message.moves < awaited)) return;
    clearTimeout(this.stillTimer);
    clearInterval(this.checkTimer);
    this.cover.remove();
    this.cover = this.frame = this.control = null;
    this.isTooSlow = this.isStill = false;
    this.showValues();
    for (const canvas of this.canvases) canvas.redraw();
  }
}
