import assert from "node:assert/strict";
import {test} from "node:test";
import {Outbox} from "../../svm_playground/ui/web/modules/outbox.js";
import {LiveSocket} from "../../svm_playground/ui/web/modules/socket.js";
import {unpack} from "../../svm_playground/ui/web/modules/unpack.js";

function packed(data, ...numbers) {
  const json = JSON.stringify(data), text = json.padEnd(Math.ceil((json.length + 4) / 8) * 8 - 4);
  return new Uint8Array(Buffer.concat([Uint32Array.of(text.length), new TextEncoder().encode(text), Float64Array.from(numbers)]
    .map(part => new Uint8Array(part.buffer))));
}

test("a rounded array is the sum of the sums of its changes, with level 0 for a gap", () => {
  const head = packed({x: {dtype: "steps", shape: [4], offset: 0, low: 10, step: 0.5}});
  // The levels 1, 300, 0 and 2 have the changes 1, 298, −599 and 302. Each is stored with 128 added.
  const stored = Uint16Array.of(129, 426, -471, 430);
  const bytes = Uint8Array.of(...head, ...stored.map(value => value & 255), ...stored.map(value => value >> 8));
  assert.deepEqual([...unpack(bytes).x.typed], [10.5, 160, NaN, 11]);
});

/** A socket whose server, and whose screen, move only when the test says so. */
function fakeLine(context) {
  context.mock.timers.enable({apis: ["setTimeout"]});
  const made = [], sent = [], ticks = [];
  globalThis.requestAnimationFrame = tick => ticks.push(tick);
  globalThis.WebSocket = class extends EventTarget {
    static OPEN = 1;
    readyState = 1;
    constructor() {
      super();
      made.push(this);
    }
    send = text => sent.push(JSON.parse(text));
  };
  const live = new LiveSocket("ws://nowhere/live");
  live.useTicket("ticket");
  const answer = label => made.at(-1).dispatchEvent(Object.assign(new Event("message"), {data: packed({label}).buffer}));
  return {live, made, sent, answer, nextFrame: () => ticks.splice(0).forEach(tick => tick())};
}

test("arrays are read from bytes that start anywhere in their buffer", () => {
  const bytes = Uint8Array.of(0, ...packed({z: {dtype: "f8", shape: [1, 2], offset: 8}}, 7, 0.1, NaN)).subarray(1);
  assert.deepEqual(unpack(bytes), {z: {shape: [1, 2], typed: Float64Array.of(0.1, NaN)}});
});

test("the newest request leaves once the last is answered and the screen has moved on", context => {
  const {live, sent, answer, nextFrame} = fakeLine(context), got = [];
  for (const k of [1, 2, 3]) live.ask({request: k, onFrame: ({label}) => got.push([k, label])});
  answer("first");
  assert.deepEqual(sent, [1]);
  nextFrame();
  live.ask({request: 4, onFrame() {}});
  nextFrame();
  assert.deepEqual(sent, [1, 3]);
  answer("second");
  assert.deepEqual([sent, got], [[1, 3, 4], [[1, "first"], [3, "second"]]]);
});

test("a refused socket is tried a few times, and again with the next gesture", context => {
  const {live, made} = fakeLine(context);
  for (let k = 0; k < 30; k++) {
    live.socket?.dispatchEvent(new Event("close"));
    context.mock.timers.tick(1000);
  }
  assert.equal(made.length, 8);
  live.wake();
  assert.equal(made.length, 9);
});

test("an operation is posted until Python has it, and a held one is never posted", context => {
  context.mock.timers.enable({apis: ["setTimeout"]});
  const posted = [], outbox = new Outbox(({ops}) => posted.push(ops.map(({op}) => op).join()));
  const acknowledge = serial => outbox.update({session: "s", client: outbox.client, serial}, "moons");
  acknowledge(0);
  outbox.send({op: "a"});
  outbox.send({op: "b"});
  assert.deepEqual(outbox.mail({op: "held"}).ops.at(-1), {op: "held", subject: "moons", serial: 3});
  context.mock.timers.tick(3000);
  outbox.send({op: "c"});
  acknowledge(2);
  acknowledge(3);
  context.mock.timers.tick(9000);
  assert.deepEqual(posted, ["a", "a,b", "c"]);
  assert.ok(outbox.isIdle);
});

test("operations that wait are sent before an action elsewhere, and only once", context => {
  context.mock.timers.enable({apis: ["setTimeout"]});
  const sent = [], outbox = new Outbox(({ops}) => sent.push(ops.map(op => op.row)));
  for (const row of [1, 2, 3]) outbox.send({op: "pick", row});
  outbox.hurry();
  outbox.hurry();
  assert.deepEqual(sent, [[1], [1, 2, 3]]);
});
