import type { VNode } from "preact";
import { counted } from "../../base/numbers.js";
import { type Color, cssColor } from "../../render/palette.js";
import { axisName } from "../../space/shape.js";
import { themeColors } from "../../viewer/colors.js";
import { shortNumber, VERDICTS } from "../words.js";
import { useApp } from "./context.js";

export function Inspector(): VNode | null {
  const { status, tools, viewer } = useApp();
  if (tools.tool.value !== "inspect") return null;
  const found = viewer.inspection.value;
  if (!found) {
    const why = tools.cursor.value
      ? "This cell is off the board, or has too many neighbors to list."
      : "Point at a cell to see what happens to it next, and why.";
    return <p class="card inspector hint">{why}</p>;
  }
  const { cell, state, count, prospect, reason, named } = found;
  const subject = named
    ? `Now: ${named.state}. Neighbors: ${named.neighbors}`
    : `${["A dead cell", "A live cell"][state] ?? `A cell in state ${state}`} with ${counted(count, "live neighbor")}`;
  const colorOf = (each: number): Color => themeColors(viewer.theme.value, status.states.value)[each] ?? 0;
  const place = cell.map((value, axis) => `${axisName(axis, cell.length)} ${shortNumber(value)}`).reverse();
  return (
    <div class="card inspector" role="region" aria-label="Inspector" data-prospect={prospect}>
      <span class="inspector-count" aria-hidden="true">
        {named ? <span class="swatch" style={{ background: cssColor(colorOf(state)) }} /> : count}
      </span>
      <div>
        <strong>{named ? named.outcome.replace(/./, (letter) => letter.toUpperCase()) : VERDICTS[prospect]}</strong>
        <p>
          {subject}. {reason}
        </p>
        <small>{place.join(", ")}</small>
      </div>
    </div>
  );
}
