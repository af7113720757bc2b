// Sends operations to Python in order, and keeps each until Python acknowledges it.
// A host may drop values that follow each other quickly, so a batch waits for the one in flight.

const RESEND_MS = 2500;

export class Outbox {
  client = `${Math.random()}`;
  session = "";
  /** @type {string | undefined} */
  subject;
  /** @type {Mail["ops"]} */
  queue = [];
  serial = 0;  // of the last operation in the queue
  sent = 0;  // the serial of the last one that has left
  batches = 0;
  timer = 0;

  /** @param {(mail: Mail) => void} post */
  constructor(post) {
    this.post = post;
  }

  get isIdle() {
    return !this.queue.length;
  }

  /**
   * Called with each figure from Python.
   * @param {Receipt} receipt
   * @param {string} [subject]
   */
  update({session, client, serial}, subject) {
    if (session !== this.session) this.sent = 0;  // A new session has seen nothing of ours.
    [this.session, this.subject] = [session, subject];
    if (client === this.client) this.queue = this.queue.filter(op => op.serial > serial);
    this.flush();
  }

  /**
   * All that is not yet acknowledged, followed by an operation that is still in the hand.
   * @param {Op | null} [held]
   */
  mail(held) {
    const {client, session, subject, serial, queue} = this;
    return {client, session, ops: [...queue, ...held ? [{...held, subject, serial: serial + 1}] : []]};
  }

  /** @param {Op} op */
  send(op) {
    this.queue = this.mail(op).ops;
    this.serial++;
    this.flush();
  }

  flush() {
    if (this.isIdle) return clearTimeout(this.timer);
    if (this.queue[0].serial <= this.sent) return;
    this.sent = this.serial;
    this.post({...this.mail(), batch: ++this.batches});
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.resend(), RESEND_MS);
  }

  resend() {
    this.sent = 0;
    this.flush();
  }

  /** Send what waits at once, so that it arrives before the visitor's next action elsewhere. */
  hurry() {
    if (this.sent < this.serial) this.resend();
  }
}
