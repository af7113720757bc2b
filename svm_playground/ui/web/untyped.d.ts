type Tool = {
  needsOnlyTap?: boolean;
  start(canvas: object, at: Pair, reach: number, signal: AbortSignal): ((to: Pair) => void) | undefined;
};
type Axis = {_offset: number, _length: number, _m: number, _b: number};

export const TOOLS: Record<string, Tool>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, parent: Node, attributes?: Record<string, unknown>,
): HTMLElementTagNameMap[Tag];

export function button(
  parent: Node, options: {text?: string, icon?: string, title?: string, onClick?: () => void},
): HTMLButtonElement;

export class Plot {
  constructor(parent: HTMLElement, redraw: () => void);
  div: HTMLDivElement;
  readonly axes: [Axis, Axis] | undefined;
  readonly window: number[];
  pixels(event: {clientX: number, clientY: number}): Pair;
  contains(pixels: Pair): boolean;
  toData(pixels: Pair): Pair;
  toPixels(xy: Pair): Pair;
  decoded(figure: unknown, time: number, forPrint?: boolean): Figure;
  fitted(figure: Figure): Figure;
  hideTooltip(): void;
  draw(figure: Figure): Promise<unknown>;
  download(figure: Figure, format: string): void;
}

export class Film {
  static join(canvas: object): Film;
  readonly now: number;
  isPlaying: boolean;
  script: {captions: string[]};
}

export class Player {
  constructor(canvas: object, parent: HTMLElement);
  update(): void;
}

export class Cursor {
  constructor(canvas: object, stage: HTMLElement);
  update(): void;
}

export class Toolbar {
  constructor(canvas: object, parent: HTMLElement);
  row: HTMLElement;
  line: HTMLElement;
  note: string | undefined;
  update(): void;
}
