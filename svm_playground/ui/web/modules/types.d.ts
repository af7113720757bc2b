/** What Streamlit hands to a component's script, each time that its data changes. */
interface Component<Data> {
  data: Data;
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
  setTriggerValue(name: string, value: unknown): void;
}

/** The host loads plotly.js, which sets this. */
declare const Plotly: any;

/** An axis's place and scale in pixels, which plotly has no public way to give. */
interface Axis {
  _offset: number;
  _length: number;
  _m: number;
  _b: number;
  range: number[];
  p2l(pixels: number): number;
  l2p(value: number): number;
}

type Pair = [number, number];
type Numbers = number[] | Float64Array;
type ToPixels = (value: number) => number;

/** The parts of plotly's figures that we read. */
interface Figure {
  data: (Scatter | Heatmap | Mesh | Picture)[];
  film?: Unfolding;
  row_images?: RowImages;
  layout: Record<string, any> & {annotations?: Note[]};
}

/** See `sheet` in picture/images.py. */
interface RowImages {
  source: string;
  rows: number[];
  across: number;
  size: Pair;
}

interface Scatter {
  type: "scatter";
  mode: string;
  name?: string;
  showlegend?: boolean;
  x: number[];
  y: number[];
  z?: number[];
  text?: string[];
  textposition?: string[];
  opacity?: number;
  line?: {color: string, width: number, dash?: string};
  fill?: string;
  fillcolor?: string;
  marker?: Marker;
  customdata?: number[];
  meta?: {role: string, label: number} | null;
}

type ColourScale = [number, string][];

/** One colour, or a number for each point and a scale. */
interface Ink {
  color?: string | number[];
  colorscale?: ColourScale;
  cmin?: number;
  cmax?: number;
}

interface Marker extends Ink {
  symbol?: string;
  size: number | number[];
  opacity?: number | number[];
  line?: Ink & {width: number};
}

interface Heatmap {
  type: "heatmap";
  z: number[][];
  x0: number;
  dx: number;
  y0: number;
  dy: number;
  zmin: number;
  zmax: number;
  colorscale: ColourScale;
  opacity?: number;
  zsmooth?: string;
  meta?: {role: string};
}

/** See picture/space.py. */
interface Mesh {
  type: "mesh";
  x: number[][];
  y: number[][];
  z: number[][];
  color?: string;
  values?: number[][];
  colorscale?: ColourScale;
  cmin?: number;
  cmax?: number;
  within?: Pair;
  isSolid?: boolean;
  opacity?: number;
  spots?: number[][];
}

/** A mesh that is ready to be painted, with one number for each vertex in each array. */
interface Brush extends Record<"x" | "y" | "depth" | "values", Float64Array> {
  colourOf(value: number): number;
  opacity: number;
  isSolid: boolean;
  isLit: boolean;
  low: number;
  high: number;
}

/** An image that covers all between the axes. */
interface Picture {
  type: "image";
  image: HTMLCanvasElement;
  opacity?: number;
}

/** In degrees. */
interface Angles {
  turn: number;
  tilt: number;
}

interface Scene extends Angles {
  name: string;
  box: Pair[];
  height: number;
  radius: number;
  /** Degrees that a film adds to the visitor's own tilt. */
  extraTilt?: number;
}

type Going = Scatter & {to: {x: number[], y: number[]}};

/** See picture/unfolding_film.py. */
interface Unfolding {
  window: number[];
  hasEqualScale: boolean;
  turn: number;
  sheet: (Mesh & {to: {x: number[][], y: number[][]}}) | null;
  grid: Going;
  lines: Going[];
  marks: Going[];
  leaving: Scatter[];
}

interface Note {
  x: number;
  y: number;
  text: string;
  yref?: string;
  xanchor?: string;
  xshift?: number;
  yshift?: number;
  textangle?: number;
  bgcolor?: string;
  borderpad?: number;
  opacity?: number;
  font?: {color?: string, size?: number};
}

/** Something that was done on a canvas. ui/editing.py reads the edits. */
interface Op {
  op: string;
  row?: number;
  label?: number;
  at?: Pair;
  points?: [row: number, x: number, y: number, label: number][];
  rows?: number[];
  zoom?: number[] | null;
  aspect?: number;
}

/** See `Frame` in server/previews.py. */
interface Frame {
  figures: Record<string, unknown>;
  texts: Record<string, string[]>;
  captions: string[] | null;
  thumbs: Record<string, [position: number, text: string]>;
  is_too_slow: boolean;
  html: string;
}
