import { batch, computed, signal } from "@preact/signals";
import { keepingShape, type PlacedClip } from "../../session/placed-clip.js";
import { moved, offsetFrom, type Position } from "../../space/box.js";
import type { Grid } from "../../space/grid.js";
import type { Selection } from "../worker/floating.js";
import type { Job } from "./jobs.js";

export type Tool = "pan" | "draw" | "erase" | "select" | "inspect";

/** Cells that follow the cursor until they are put down, held at the offset `grip`. */
export interface Carried extends PlacedClip {
  readonly grip: Position;
  /** They only show where a selection that is being dragged will go, and so cannot be turned. */
  readonly dragged?: boolean;
}

/** Where carried cells would be put down. */
export function originOf({ origin, grip }: Carried, cursor: Position, grid: Grid): Position {
  return moved(origin, keepingShape(grid, offsetFrom(moved(origin, grip), cursor)));
}

/** The tool in hand, and the cells that it points at or holds. */
export class Tools {
  readonly tool = signal<Tool>("pan");
  /** The cell that the pointer or the keyboard points at. */
  readonly cursor = signal<Position | null>(null);
  readonly selection = signal<Selection | null>(null);
  readonly carried = signal<Carried | null>(null);
  /** The state that the pencil draws. */
  readonly ink = signal(1);
  readonly density = signal(0.35);
  /** Whether the main button or one finger works a tool now. If not, it moves the camera. */
  readonly inHand = computed(() => this.tool.value !== "pan" || this.carried.value !== null);
  /** Where a selection by Shift and arrows began. */
  anchor: Position | null = null;
  /** How many selections have been lifted. */
  lifts = 0;
  /** A copy that has not reached the clipboard yet. */
  copying: { readonly job: Job; readonly text: Promise<Blob> } | null = null;

  drawWith(state: number): void {
    batch(() => {
      [this.tool.value, this.ink.value] = ["draw", state];
      this.selection.value = this.carried.value = null;
    });
  }

  forgetPlaces(): void {
    batch(() => (this.selection.value = this.carried.value = this.cursor.value = null));
  }
}
