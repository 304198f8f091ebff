// The 3-D scene. Its space is the voxels' view: x to the right, y downwards and z towards the first camera,
// one unit a voxel. `space` maps that into a cube of side 1 around three.js's origin.
import {
  BoxGeometry,
  ColorManagement,
  DirectionalLight,
  DoubleSide,
  EdgesGeometry,
  Group,
  HemisphereLight,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  Plane,
  type Ray,
  Scene,
  Color as ThreeColor,
  Vector3,
} from "three";
import type { Color } from "../render/palette.js";
import type { Box, Position } from "../space/box.js";
import type { View } from "../space/view.js";
import { SCHEMES, type Theme } from "./colors.js";
import { type Cut, type Layer, regionOfView, type Voxels } from "./voxels.js";

// The colors are the flat display's, and should look the same.
ColorManagement.enabled = false;

const CUBE = new BoxGeometry(1, 1, 1).translate(0.5, 0.5, 0.5);
const EDGES = new EdgesGeometry(CUBE);
const VOXEL = new BoxGeometry(0.9, 0.9, 0.9).translate(0.5, 0.5, 0.5);

/** One cube, drawn at each voxel's place: 6 bytes a voxel, where a matrix would take 64. */
function voxelMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => {
    const placed = shader.vertexShader.replace("#include <begin_vertex>", "vec3 transformed = position + place;");
    shader.vertexShader = `attribute vec3 place;\n${placed}`;
  };
  return material;
}

const frameOf = (opacity: number): LineSegments<EdgesGeometry, LineBasicMaterial> =>
  new LineSegments(EDGES, new LineBasicMaterial({ transparent: true, opacity }));

export class SolidScene {
  readonly scene = new Scene();
  /** It moves with the camera, so that the side that is looked at is never dark. */
  readonly lamp = new DirectionalLight(0xffffff, 2.6);
  readonly #space = new Group();
  readonly #cells = new Mesh(new InstancedBufferGeometry(), voxelMaterial());
  readonly #region = frameOf(0.3);
  readonly #planeEdge = frameOf(0.8);
  readonly #plane = new Mesh(
    CUBE,
    new MeshBasicMaterial({ transparent: true, opacity: 0.05, depthWrite: false, side: DoubleSide }),
  );
  /** One for the cursor, and eight for a selection that lies across a corner of a torus. */
  readonly #marks = Array.from({ length: 9 }, () => frameOf(1));
  #shown: Voxels | undefined;
  #view: View = { origin: [0n, 0n, 0n], shape: [1, 1, 1] };

  constructor() {
    this.#cells.frustumCulled = this.#cells.visible = false;
    for (const mark of this.#marks) mark.material.depthTest = false;
    this.lamp.position.set(-0.6, 0.7, 0.5);
    this.#space.add(this.#cells, this.#region, this.#plane, this.#planeEdge, ...this.#marks);
    this.scene.add(this.#space, new HemisphereLight(0xffffff, 0x9098c8, 1.9));
  }

  showVoxels(voxels: Voxels): void {
    if (voxels === this.#shown) return;
    this.#shown = voxels;
    const { view, places, colors } = voxels;
    const geometry = new InstancedBufferGeometry().copy(VOXEL as unknown as InstancedBufferGeometry);
    geometry.clearGroups();
    geometry.instanceCount = places.length / 3;
    geometry.setAttribute("place", new InstancedBufferAttribute(places, 3));
    geometry.setAttribute("color", new InstancedBufferAttribute(colors, 3, true));
    this.#cells.geometry.dispose();
    Object.assign(this.#cells, { geometry, visible: true });
    this.#view = view;
    const [depth, height, width] = view.shape;
    const unit = 1 / Math.max(...view.shape);
    this.#space.scale.set(unit, -unit, unit);
    this.#space.position.set((-width * unit) / 2, (height * unit) / 2, (-depth * unit) / 2);
    this.#region.scale.set(width, height, depth);
  }

  /** `boxes` are what the cursor covers, and then the pieces of the selection. */
  showMarks(theme: Theme, layer: Layer | null, boxes: readonly (Box | null)[]): void {
    const { space, accent, marker, live } = SCHEMES[theme];
    this.scene.background = new ThreeColor(space);
    this.#region.material.color.set(live);
    const { origin, shape } = regionOfView(this.#view);
    const plane = layer && { origin: origin.with(layer.axis, layer.at), shape: shape.with(layer.axis, 1n) };
    for (const part of [this.#plane, this.#planeEdge]) this.#place(part, plane, accent);
    this.#marks.forEach((mark, index) => this.#place(mark, boxes[index], index ? accent : marker));
  }

  /** Which side of a layer a point of the scene is on. */
  sideOf(layer: Layer, point: Vector3): Cut["from"] {
    return this.#planeOf(layer).distanceToPoint(this.#space.worldToLocal(point.clone())) < 0 ? "low" : "high";
  }

  /** Where an axis points in the scene. */
  directionOf(axis: number): Vector3 {
    return new Vector3().setComponent(2 - axis, 1).multiply(this.#space.scale);
  }

  /** The cell of a layer that a ray meets, within the region. */
  cellOn(layer: Layer, ray: Ray): Position | null {
    const [{ origin, shape }, { axis, at }] = [this.#view, layer];
    const local = ray.clone().applyMatrix4(this.#space.matrixWorld.clone().invert());
    const hit = local.intersectPlane(this.#planeOf(layer), new Vector3())?.toArray().reverse();
    if (!hit?.every((value, index) => value >= 0 && value < shape[index])) return null;
    return origin.map((start, index) => start + BigInt(Math.floor(hit[index] * this.#cellsAVoxel))).with(axis, at);
  }

  #planeOf({ axis, at }: Layer): Plane {
    const middle = (Number(at - this.#view.origin[axis]) + 0.5) / this.#cellsAVoxel;
    return new Plane(new Vector3().setComponent(2 - axis, 1), -middle);
  }

  get #cellsAVoxel(): number {
    return 2 ** (this.#view.shrink?.[0] ?? 0);
  }

  #place(object: Object3D & { material: { color: ThreeColor } }, box: Box | null, color: Color): void {
    object.visible = box?.origin.length === 3;
    if (!box || !object.visible) return;
    const inVoxels = (cells: readonly bigint[]): number[] =>
      cells.map((value) => Number(value) / this.#cellsAVoxel).reverse();
    object.material.color.set(color);
    object.position.fromArray(inVoxels(box.origin.map((start, axis) => start - this.#view.origin[axis])));
    object.scale.fromArray(inVoxels(box.shape));
  }
}
