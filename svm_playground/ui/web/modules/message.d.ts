// What passes between the canvas and its host.

/** All that the canvas needs of the page around it. The host calls `Canvas.show` with each message. */
interface Host {
  /** Hand over the operations that no receipt has covered yet. */
  send(mail: Mail): void;
  /** Without these, nothing follows the hand before it lets go. */
  frames?: FrameSource;
  /** Join PNG pictures into an animated GIF. Each shows for its number of milliseconds. */
  animate?(pictures: Blob[], times: number[]): Promise<Blob>;
  /** A film has come to a line of a listing on the page. */
  lightLine?(line: number): void;
}

/** Works out what a gesture would give. All the canvases and controls of a page share one. */
interface FrameSource {
  /** Whether its answers keep up with a hand. */
  readonly isQuick: boolean;
  /** A gesture begins. Return the place on the page for the words of its frames. */
  begin(): Words;
  /** A new question replaces one that still waits, and null takes that back. */
  ask(question: {request: object, onFrame(frame: Frame): void} | null): void;
}

interface Words {
  show(texts: Frame["texts"], isOutdated: boolean): void;
  remove(): void;
}

interface Mail {
  client: string;
  session: string;
  ops: (Op & {subject?: string, serial: number})[];
  /** It differs each time, so that mail which is sent again counts as new. */
  batch?: number;
}

// The rest is picture/canvas_message.py, which explains each field. A test compares the two.

type Tool = "move" | "add" | "brush" | "erase" | "flip" | "pick" | "probe" | "line" | "cell";
type ToolbarButton = "undo" | "redo" | "clear" | "reset" | "pin" | "unpin";

interface CanvasMessage {
  key: string;
  figure: Record<string, unknown>;
  summary: string;
  height: string;
  tools: Tool[];
  buttons: Partial<Record<ToolbarButton, boolean>>;
  hint: string | null;
  subject: string;
  scene: string | null;
  preview: string | null;
  palette: Palette;
  zooming: Zooming | null;
  film: Film | null;
  has_player: boolean;
  is_unfolded: boolean | null;
  has_model: boolean;
  is_tied: boolean;
  spots: number[][];
  receipt: Receipt;
  moves: number;
}

interface Receipt {
  session: string;
  client: string;
  serial: number;
}

interface Palette {
  kinds: PointKind[];
  used_classes: number;
  next_row: number;
  most_points: number;
}

interface PointKind {
  name: string;
  colour: string;
  glyph: string | null;
  caption: string;
}

interface Zooming {
  home: number[];
  zoom: number[] | null;
  aspect: number;
}

interface Film {
  name: string;
  captions: string[];
  seconds: number;
  smooth: boolean;
  take: string;
  start: number;
  plays: boolean;
  still: number | null;
  lines: number[];
}
