import { LIMITS } from "../base/limits.js";
import { product } from "../base/numbers.js";
import { pieceOf, tilingFor } from "../kernels/tiles/tiling.js";
import type { Costs } from "../pattern/form.js";
import type { Automaton } from "../rule/automaton.js";
import { type Box, boxOf, volumeOf } from "../space/box.js";
import { gapToEdges, isOpen, shapeOf, type Topology } from "../space/topology.js";
import { windowAround } from "./dense/window-engine.js";
import type { EngineName } from "./engine.js";

/** What there is to know before choosing. `population` and `bounds` are read only where they matter. */
export interface Job {
  readonly automaton: Automaton;
  readonly topology: Topology;
  /** Why no kernel can run here, if none can. */
  readonly simdObstacle?: string;
  readonly generations: bigint;
  readonly population: bigint;
  readonly bounds: Box | null;
  /** What the cells cost, until an engine holds them. */
  readonly costs?: Costs;
}

export interface Choice {
  readonly name: EngineName;
  readonly reason: string;
}

/** A board up to this size steps as quickly as a few tiles do. A tube's moving window costs about as much again. */
const TINY_BOARD = 2 ** 16;
/** One up to this size starts in tiles only for a run of so many cell updates, which repays compiling them. */
const SMALL_BOARD = 2 ** 22;
const LONG_RUN = 2 ** 28;
/** Moving a larger board takes too much memory, at a byte a cell, to be done just because it has settled. */
const MOST_CELLS_TO_SAMPLE = 2 ** 26;
/** Gathering a cell and writing it back, once a step, cost as much as so many generations of it. */
const TRIP_GENERATIONS = 2;
/** Cells that last come in groups, so however far apart those lie, each piece in use has about this many. */
const CELLS_A_PIECE = 4;
/** Patterns grow, so they start in tiles only if those are this many times as cheap. */
const ROOM_TO_GROW = 4;
/** A sample is rough, so cells move only if the other engine seems this many times as cheap. */
const WORTH_MOVING = 1.5;
/** Tiles cannot join twisted edges, and are worth moving to only if all cells keep this far from them. */
const GAP_TO_SEAM = 16n;
const LARGE_RADIUS = 32;
const LONG_JUMP = 2048n;
/** With more cells than this, converting between tiles and a tree takes longer than a short run. */
const MANY_CELLS = 200_000n;
/** With more cells than this, building a tree only to find that it does not fit either takes too long. */
const MOST_CELLS_TO_RESCUE = 1n << 26n;

/** Why an engine cannot run a job, or undefined if it can. */
export function obstacle(name: EngineName, { automaton, topology, simdObstacle }: Job): string | undefined {
  if (name === "reference") return undefined;
  if (name === "gpu") return "it serves only run, resume, render, play and the library's AsyncSimulation";
  if (simdObstacle) return simdObstacle;
  if (name === "dense") return undefined;
  if (automaton.fillsEmptySpace) return "it skips empty space, where this rule gives birth";
  if (name === "sparse") return topology.seam && "it cannot join edges that are shifted or twisted";
  if (!isOpen(topology) || topology.axes.length !== 2) return "it needs the open 2-D plane";
  return automaton.radius <= (automaton.grid === "triangular" ? 2 : 1) ? undefined : "it needs a rule of radius 1";
}

/** Whether the pattern is small enough to be listed into tiles. */
export function fitsInTiles({ population, bounds }: Job): boolean {
  return population <= 2 ** 28 && (bounds?.shape ?? []).every((side) => side <= LIMITS.extent / 4);
}

/** The engines to try, in order, once `full` has no room for a job. The reference is too slow to be one. */
export function fallbacks(full: EngineName, job: Job): Choice[] {
  const mayFit = {
    dense: () => !isOpen(job.topology),
    sparse: fitsInTiles,
    hashlife: () => job.population <= MOST_CELLS_TO_RESCUE,
  };
  return (["dense", "hashlife", "sparse"] as const)
    .filter((name) => name !== full && !obstacle(name, job) && mayFit[name](job))
    .map((name) => ({ name, reason: `the ${full} engine had no room for these cells` }));
}

/** Whether tiles can step the cells on a board or in a tube, at least for now. */
function suitsTiles(job: Job): boolean {
  if (job.simdObstacle || job.automaton.fillsEmptySpace) return false;
  return !job.topology.seam || gapToEdges(job.topology, job.bounds) >= GAP_TO_SEAM;
}

/** What the dense engine steps: the board, or a window around the pattern. */
function denseBox(job: Job): Box {
  const shape = shapeOf(job.topology);
  return shape ? boxOf(shape) : windowAround(job.topology, job.automaton.radius, job.bounds);
}

/** How many pieces of tiles it takes to cover a box, with some `more` along each axis. */
function piecesIn(job: Job, { shape }: Box, more = 0): number {
  const piece = pieceOf(tilingFor(job.automaton, job.topology));
  return product(shape.map((side, axis) => Math.ceil(Number(side) / piece[axis]) + more));
}

/** What a generation costs in tiles with so many pieces awake, over what a box costs the dense engine. */
function costOfTiles(job: Job, box: Box, pieces: number): number {
  const tiling = tilingFor(job.automaton, job.topology);
  const withHalo = pieceOf(tiling).map((side) => side + 2 * tiling.reach);
  const stepped = product(withHalo.with(0, 8 * tiling.sides[0]));
  const stride = Math.max(1, Math.min(tiling.stride, Number(job.generations)));
  const dense = Number(volumeOf(box)) + (shapeOf(job.topology) ? 0 : TINY_BOARD);
  return (pieces * stepped * (1 + TRIP_GENERATIONS / stride)) / dense;
}

function isMostlyEmpty(job: Job, box: Box): boolean {
  const areFew = (pieces: number): boolean => costOfTiles(job, box, pieces) * ROOM_TO_GROW < 1;
  const { bounds } = job;
  return (
    areFew(bounds ? Math.min(piecesIn(job, bounds, 1), piecesIn(job, box)) : 0) ||
    (!job.costs?.slowToCount && areFew(Number(job.population) / CELLS_A_PIECE))
  );
}

export function denseChoice({ topology }: Pick<Job, "topology">): Choice {
  const stepped = shapeOf(topology)
    ? "the board is bounded, so all of it is"
    : "the part of the tube that is in use is all";
  return { name: "dense", reason: `${stepped} stepped at once` };
}

function chooseWithinEdges(job: Job): Choice {
  const box = denseBox(job);
  const cells = Number(volumeOf(box));
  const isLong = cells > TINY_BOARD && cells * Number(job.generations) >= LONG_RUN;
  const mayGain = (cells > SMALL_BOARD || isLong || !shapeOf(job.topology)) && suitsTiles(job);
  return mayGain && (cells > LIMITS.cells || isMostlyEmpty(job, box))
    ? { name: "sparse", reason: "most of the board is empty, so only the tiles in use are stepped" }
    : denseChoice(job);
}

/** The box whose activity decides between tiles and the dense engine, if that is what does. */
export function boxToSample(job: Job): Box | undefined {
  if (isOpen(job.topology) || !suitsTiles(job)) return undefined;
  const box = denseBox(job);
  const cells = volumeOf(box);
  return (cells > TINY_BOARD || !shapeOf(job.topology)) && cells <= MOST_CELLS_TO_SAMPLE ? box : undefined;
}

/** The engine that is clearly the better one while some share of a box is awake, if either is. */
export function chooseByActivity(job: Job, box: Box, share: number): Choice | undefined {
  const cost = costOfTiles(job, box, share * piecesIn(job, box));
  if (cost > WORTH_MOVING) return denseChoice(job);
  if (cost * WORTH_MOVING > 1) return undefined;
  return { name: "sparse", reason: "most of the board is at rest, so only the tiles that change are stepped" };
}

/** At a large radius, the tiles within reach of a small pattern cover far more than the box around it. */
function isCompact(job: Job): boolean {
  const { radius } = job.automaton;
  return radius >= LARGE_RADIUS && (job.bounds?.shape ?? []).every((side) => side <= 8 * radius);
}

/** Large soups are chaos for thousands of generations, which is HashLife's worst case. */
function looksLikeSoup({ population, bounds }: Job): boolean {
  return population > 2000n && bounds !== null && population * 6n > volumeOf(bounds);
}

/** The engine to start a job on. The choice never changes a result. */
export function chooseEngine(job: Job): Choice {
  if (job.simdObstacle) return { name: "reference", reason: `${job.simdObstacle}, so this will be slow` };
  if (!isOpen(job.topology)) return chooseWithinEdges(job);
  if (isCompact(job))
    return { name: "dense", reason: "the pattern is only a few radii wide, so the box around it is stepped" };
  if (obstacle("hashlife", job))
    return { name: "sparse", reason: "space is open, so only the tiles in use are stepped" };
  if (!fitsInTiles(job) || (job.costs?.slowToList && job.population > MANY_CELLS)) {
    return { name: "hashlife", reason: "the pattern is too large to step tile by tile" };
  }
  return job.generations >= LONG_JUMP && !looksLikeSoup(job) && job.population <= MANY_CELLS
    ? { name: "hashlife", reason: "a long jump from a small pattern is likely to repeat itself" }
    : { name: "sparse", reason: "the run is short for a pattern of this size, so the tiles in use are stepped" };
}
