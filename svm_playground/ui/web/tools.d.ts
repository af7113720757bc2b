import type {Canvas} from "./modules/canvas.js";

export const TOOLS: Record<Tool, {
  title: string;
  hint: string;
  keysHint?: string;
  needsClass?: boolean;
  needsOnlyTap?: boolean;
  start(canvas: Canvas, at: Pair, reach: number, signal: AbortSignal): ((to: Pair) => void) | undefined;
}>;
