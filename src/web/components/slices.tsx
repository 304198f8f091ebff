import type { VNode } from "preact";
import { range } from "../../base/numbers.js";
import { type Pair, withAxis } from "../../session/viewport.js";
import { axisName } from "../../space/shape.js";
import { viewportOf } from "../../viewer/layout.js";
import type { Viewer } from "../../viewer/viewer.js";
import { useApp } from "./context.js";
import { Choice, Menu } from "./controls.js";
import { Icon } from "./icon.js";

const PLACES = ["Across", "Down", "Columns", "Rows"];
const VIEWS = [
  [true, "Solid"],
  [false, "Slices"],
] as const;

function Stepper({ axis }: { readonly axis: number }): VNode {
  const { viewer, status } = useApp();
  const name = axisName(axis, status.dimensions.value);
  return (
    <span class="stepper">
      <button
        type="button"
        class="tool"
        aria-label={`Lower ${name}`}
        onClick={() => viewer.camera.changeSlice(axis, -1)}
      >
        <Icon name="minus" />
      </button>
      <span class="bar-text">{`${name} = ${viewer.viewport.value.center[axis]}`}</span>
      <button
        type="button"
        class="tool"
        aria-label={`Higher ${name}`}
        onClick={() => viewer.camera.changeSlice(axis, 1)}
      >
        <Icon name="plus" />
      </button>
    </span>
  );
}

function AxisMenu({ place, label }: { readonly place: number; readonly label: string }): VNode {
  const { viewer, status, act } = useApp();
  const { viewport, solid, fit } = viewer;
  const options = range(status.dimensions.value)
    .reverse()
    .map((axis) => [axis, axisName(axis, status.dimensions.value)] as const);
  const choose = (axis: number): void => {
    viewport.value = withAxis(viewport.value, place, axis);
    if (!solid.value) act(fit());
  };
  return <Menu label={label} value={viewport.value.axes[place]} options={options} onChange={choose} />;
}

function CutControls(): VNode {
  const { layer, cutting } = useApp().viewer;
  return (
    <>
      <button type="button" class="tool" aria-pressed={cutting.value} onClick={() => (cutting.value = !cutting.value)}>
        Cut away
      </button>
      {layer.value && <AxisMenu place={2} label="Along" />}
      {layer.value && <Stepper axis={layer.value.axis} />}
    </>
  );
}

/** The choice of view, axes and slices, in three dimensions and more. */
export function SliceControls(): VNode | null {
  const { viewer, status, act } = useApp();
  const { viewport, layout, solid, prefersSolid, fit } = viewer;
  const { axes } = viewport.value;
  if (status.dimensions.value === 2 || axes.length !== status.dimensions.value) return null;
  const hidden = (axis: number, index: number): boolean => {
    const along = status.topology.value.axes[axis];
    return along.edges === "open" || along.size > (layout.value.slices[index] ?? 1);
  };
  const choose = (choice: boolean): void => {
    prefersSolid.value = choice;
    act(fit());
  };
  return (
    <div class="card bar slices" role="group" aria-label="Slices">
      {axes.length === 3 && <Choice label="Kind of view" value={solid.value} options={VIEWS} onChange={choose} />}
      {solid.value ? (
        <CutControls />
      ) : (
        <>
          {PLACES.slice(0, axes.length === 3 ? 2 : 4).map((label, place) => (
            <AxisMenu key={label} place={place} label={label} />
          ))}
          {axes
            .slice(2)
            .filter(hidden)
            .map((axis) => (
              <Stepper key={axis} axis={axis} />
            ))}
        </>
      )}
    </div>
  );
}

interface Label {
  readonly text: string;
  readonly side: "above" | "beside";
  readonly place: Pair;
  /** Whether it names the slice that keys work in. */
  readonly current: boolean;
}

/** Every slice of a folded row has a label above it. In a grid, the first row and the first column have them. */
function labelsOf({ layout, viewport, middlePane, solid, status }: Viewer): Label[] {
  const { panes, paneSize: size, slices } = layout.value;
  if (solid.value || status.dimensions.value === 2) return [];
  return panes.flatMap((pane, index) => {
    const { axes, center } = viewportOf(middlePane.value, pane);
    const [x, y] = pane.corner;
    const label = (axis: number, side: Label["side"], place: Pair): Label => {
      const current = center[axis] === viewport.value.center[axis];
      return { text: `${axisName(axis, axes.length)} ${center[axis]}`, side, place, current };
    };
    const above = index < slices[0] && axes.length > 2 ? [label(axes[2], "above", [x + size[0] / 2, y])] : [];
    const beside = index % slices[0] === 0 && axes.length > 3;
    return beside ? [...above, label(axes[3], "beside", [x, y + size[1] / 2])] : above;
  });
}

export function SliceLabels(): VNode {
  return (
    <div aria-hidden="true">
      {labelsOf(useApp().viewer).map(({ text, side, place: [x, y], current }) => (
        <span key={text} class={`slice-label ${side}`} data-current={current} style={{ left: `${x}px`, top: `${y}px` }}>
          {text}
        </span>
      ))}
    </div>
  );
}
