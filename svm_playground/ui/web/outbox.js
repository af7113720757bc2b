// Sends operations to Python in order, and keeps each until Python acknowledges it.
// Streamlit drops values that follow each other quickly, so only one batch is ever in flight.

const RESEND_MS = 2500;
const REPLACEABLE = ["move", "probe", "slide", "look"];  // Only the latest of a run of these counts.

class Outbox {
  constructor() {
    this.client = `${Math.random()}`;
    this.queue = [];
    this.serial = this.sent = this.batches = 0;
  }

  get isIdle() {
    return !this.queue.length;
  }

  // Called with each frame from Python.
  update(component, {session, client, serial}, subject) {
    if (session !== this.session) this.sent = 0;  // A new session has seen nothing of ours.
    this.component = component;
    this.session = session;
    this.subject = subject;
    if (client === this.client) this.queue = this.queue.filter(op => op.serial > serial);
    this.flush();
  }

  send(op) {
    const last = this.queue.at(-1);
    const supersedes = last?.serial > this.sent && last.op === op.op && last.gesture === op.gesture;
    if (supersedes && REPLACEABLE.includes(op.op)) this.queue.pop();
    this.queue.push({...op, subject: this.subject, serial: ++this.serial});
    this.flush();
  }

  flush() {
    if (this.isIdle) return clearTimeout(this.timer);
    if (this.queue[0].serial <= this.sent) return;
    const {client, session, serial, queue, component} = this;
    this.sent = serial;
    component.setStateValue("mail", {client, session, ops: [...queue], batch: ++this.batches});
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.sent = 0;
      if (component.parentElement.isConnected) this.flush();
    }, RESEND_MS);
  }
}
