// Proves that a world grows for good, given a guess at its whole future: emitters, each a core that repeats and sends
// out the same outputs in every period, and a rest that only repeats.
//
//     ┌────┐                            Every body of the guess stays in a box that moves at a constant velocity, and
//     │core│ ↘   ↘   ↘   ↘      ▪ ▪     the copies of an output fill a ray behind their core. So linear inequalities
//     └────┘ copies of an output  rest  give the last time at which any two bodies come into contact in a new way.
//
// After that time, whatever a cell sees in the guess has been seen before:
//   - if it sees only one emitter's core and later copies, then one period ago, as far back as the core moves;
//   - if it sees anything else, all of that has one velocity, and looked the same one common period ago.
// So if the real run equals the guess cell for cell up to that time, it does for good. No body needs to work alone,
// which is why a slice of a wick is an output like any other.
//
// Several generations at a stride are a rule too, of a larger radius, and the same holds for that. So the run is
// compared only once a period, unless streams that run side by side would then count as being in contact for good.

import { gcd, range, sum } from "../base/numbers.js";
import type { Resumable } from "../work/resumable.js";
import { Cluster, type Point, plus, type Span, spanOf } from "./cluster.js";
import { type Inequality, maximize } from "./inequalities.js";
import { type Allowance, listGenerations, workOfLeap } from "./orbit.js";
import { abreast, type Part, type Track, type Tracker } from "./parts.js";
import type { Stepper } from "./stepper.js";

/** A gun, a puffer or a wickstretcher. */
export interface Emitter {
  /** Unless there is an anchor, its track knows only the first phase. */
  readonly core: Part;
  /** What lies beside the core when its first period is over. */
  readonly outputs: readonly Part[];
  /** The far end of a wick, if the output is a slice of one. Neither would work alone. */
  readonly anchor?: Part;
}

/** A world's future. The parts work alone, and never meet each other. */
export interface Growth {
  readonly emitters: readonly Emitter[];
  readonly parts: readonly Part[];
}

/** A part, or all the copies of one. At time t, the copy of age a lies in the box, moved by t - a as `source` and by a as `track`. */
interface Body extends Span {
  readonly track: Track;
  readonly source: Track;
  readonly emitter?: Emitter;
}

/** Boxes are rounded outwards to this fraction of a cell. */
const FINENESS = 16;
/** A meeting more than so many periods away is left to the world's own leaps, which get there far sooner. */
const PATIENCE = 64;
/** Solving the inequalities for two bodies takes about as long as listing so many cells. */
const SOLVING = 200;

const lcm = (a: number, b: number): number => (a / gcd(a, b)) * b;
const single = ({ low, high, track }: Part): Body => ({ low, high, track, source: track });

/** Parts by their velocity. */
function convoysOf(parts: readonly Part[]): Part[][] {
  const convoys = new Map<string, Part[]>();
  for (const part of parts) {
    const velocity = part.track.velocity.join();
    if (convoys.get(velocity)?.push(part) === undefined) convoys.set(velocity, [part]);
  }
  return [...convoys.values()];
}

function bodiesOf(emitter: Emitter, stride: number): Body[] {
  const { core, outputs, anchor } = emitter;
  const back = ({ low, high }: Span): Span => ({
    low: plus(low, core.track.displacement, -1),
    high: plus(high, core.track.displacement, -1),
  });
  const streams = stride > 1 ? convoysOf(outputs) : outputs.map((output) => [output]);
  return [
    // An output comes out of the core's last generation, so the core's box takes it in.
    { ...single(core), ...spanOf([core, ...outputs.map(({ cells }) => back(cells))]), emitter },
    ...streams.map((stream) => ({ ...back(spanOf(stream)), track: stream[0].track, source: core.track, emitter })),
    ...(anchor ? [single(anchor)] : []),
  ];
}

/** Bodies are in contact if they are at most `distance` apart along each of the axes. */
interface Contact {
  readonly axes: readonly number[];
  readonly distance: number;
}

/** The most that the time and the ages of two bodies, weighted, can add up to while the bodies are in contact. */
function whileInContact(a: Body, b: Body, weights: Point, contact: Contact): number {
  // In units of so many generations, every velocity is whole.
  const unit = [a.track, a.source, b.track, b.source].reduce((all, { period }) => all * BigInt(period), 1n);
  const system: Inequality[] = [
    [0n, -1n, 0n, 0n],
    [0n, 0n, -1n, 0n],
    [-1n, 1n, 0n, 0n],
    [-1n, 0n, 1n, 0n],
  ];
  const room = (cells: number): bigint => BigInt(Math.ceil(FINENESS * (cells + contact.distance)));
  for (const axis of contact.axes) {
    const speed = ({ displacement, period }: Track): bigint =>
      (BigInt(FINENESS * displacement[axis]) * unit) / BigInt(period);
    const apart = [
      speed(a.source) - speed(b.source),
      speed(a.track) - speed(a.source),
      speed(b.source) - speed(b.track),
    ];
    system.push([...apart, room(b.high[axis] - a.low[axis])]);
    system.push([...apart.map((factor) => -factor), room(a.high[axis] - b.low[axis])]);
  }
  return Number(unit) * maximize(weights.map(BigInt), system);
}

/** After this time two bodies that are not of one emitter make no new contact. It is -Infinity if they never make any. */
function lastMeeting(a: Body, b: Body, contact: Contact): number {
  const isCore = ({ emitter, track, source }: Body): boolean => emitter !== undefined && track === source;
  if (isCore(a) || isCore(b) || !abreast(a.track, b.track)) return whileInContact(a, b, [1, 0, 0], contact);
  // Such a contact lasts, so what counts is when the last copy that has one is sent out.
  const sentOut = ({ emitter }: Body, weights: Point): number =>
    whileInContact(a, b, emitter ? weights : [0, 0, 0], contact);
  return Math.max(sentOut(a, [1, -1, 0]), sentOut(b, [1, 0, -1]));
}

/** How long after a copy of `a` is sent out its emitter's `b` can still come into contact with it in a new way. */
function lingering(a: Body, b: Body, contact: Contact): number {
  if (a.track === a.source) return 0;
  return whileInContact(a, b, abreast(a.track, b.track) ? [0, 1, -1] : [0, 1, 0], contact);
}

function* cellsAt({ core, outputs, anchor }: Emitter, time: number, tracker: Tracker): Resumable<Cluster[]> {
  const { period, displacement } = core.track;
  const cells = [yield* tracker.cellsAt(core, time)];
  if (anchor) cells.push(yield* tracker.cellsAt(anchor, time));
  for (const copy of range(Math.floor(time / period))) {
    for (const output of outputs) {
      cells.push((yield* tracker.cellsAt(output, time - (copy + 1) * period)).moved(displacement, copy));
    }
  }
  return cells;
}

/** What is left to be shown of a guess: that the real run equals it at every stride up to the end. */
interface Trial extends Growth {
  readonly stride: number;
  readonly end: number;
}

/** Parts of one velocity as two halves, cut across the longest side of their box. */
function halves(convoy: readonly Part[], { low, high }: Span): Part[][] {
  const sides = plus(high, low, -1);
  const axis = sides.indexOf(Math.max(...sides));
  const sorted = convoy.toSorted((a, b) => a.low[axis] - b.low[axis]);
  return [sorted.splice(sorted.length >> 1), sorted];
}

/** The trial of a guess, without the parts that nothing touches; or undefined if new contacts go on for too long. */
function* trialOf(guess: Growth, stride: number, stepper: Stepper, allowance: Allowance): Resumable<Trial | undefined> {
  const { emitters, parts } = guess;
  const contact = { axes: stepper.openAxes, distance: 2 * stepper.automaton.radius * stride + 0.5 };
  const bodies = emitters.flatMap((emitter) => bodiesOf(emitter, stride));
  const longest = Math.max(...emitters.map(({ core }) => core.track.period));
  const patience = PATIENCE * Math.max(longest, allowance.period);
  let [met, lingered] = [0, 0];
  for (const a of bodies) {
    for (const b of bodies) {
      if (a.emitter && a.emitter === b.emitter) lingered = Math.max(lingered, lingering(a, b, contact));
      else if (a !== b) met = Math.max(met, lastMeeting(a, b, contact));
    }
    if (met > patience || lingered === Infinity || (allowance.work -= SOLVING * bodies.length) < 0) return undefined;
    yield;
  }
  const touched: Part[][] = [];
  // One box stands for many parts, unless that would make the trial much longer.
  const open = convoysOf(parts);
  for (let convoy = open.pop(); convoy; convoy = open.pop()) {
    const box = { ...single(convoy[0]), ...spanOf(convoy) };
    const last = bodies.reduce((latest, body) => Math.max(latest, lastMeeting(body, box, contact)), -Infinity);
    if (last > met + longest && convoy.length > 1) open.push(...halves(convoy, box));
    else if (last > -Infinity) {
      touched.push(convoy);
      met = Math.max(met, last);
    }
    if (met > patience || (allowance.work -= SOLVING * bodies.length) < 0) return undefined;
    yield;
  }
  const repeating = [...emitters.flatMap(({ outputs, anchor }) => outputs.concat(anchor ?? [])), ...touched.flat()];
  const periods = convoysOf(repeating).map((convoy) =>
    convoy.reduce((all, { track }) => lcm(all, track.period), stride),
  );
  const end = Math.ceil(met + longest + lingered + Math.max(longest, ...periods)) + 2 * stride;
  return { emitters, parts: touched.flat(), stride, end };
}

function* passes({ emitters, parts, stride, end }: Trial, tracker: Tracker, allowance: Allowance): Resumable<boolean> {
  const { stepper } = tracker;
  // Listing a track's phases takes the stepper, so it cannot wait until the run has begun.
  for (const { track } of [...parts, ...emitters.flatMap(({ outputs }) => outputs)]) yield* tracker.phasesOf(track);
  for (let time = 0; time <= end; time += stride) {
    const pieces: Cluster[] = [];
    for (const emitter of emitters) for (const cells of yield* cellsAt(emitter, time, tracker)) pieces.push(cells);
    for (const part of parts) pieces.push(yield* tracker.cellsAt(part, time));
    const cells = Cluster.union(pieces);
    if (cells.population !== sum(pieces.map(({ population }) => population))) return false;
    const cost = workOfLeap(cells.population, stride);
    if (time === 0) {
      if ((end / stride) * cost > allowance.work) return false;
      stepper.load(cells.toPattern());
    } else {
      if (stride === 1) stepper.step();
      else yield* stepper.advance(stride);
      if (!stepper.cluster().equals(cells)) return false;
    }
    if ((allowance.work -= cost) < 0) return false;
    yield;
  }
  return true;
}

/** The same guess, in which each core takes in the parts that keep up with it and repeat when it does. */
function withEscorts({ emitters, parts }: Growth, tracker: Tracker): Growth {
  const others = new Set(parts);
  const escorted = emitters.map((emitter) => {
    const { cells, track } = emitter.core;
    const escorts = [...others].filter((part) => abreast(part.track, track) && track.period % part.track.period === 0);
    for (const escort of escorts) others.delete(escort);
    const all = Cluster.union([cells, ...escorts.map((escort) => escort.cells)]);
    return { ...emitter, core: tracker.assume([all], track.displacement, track.period) };
  });
  return { emitters: escorted, parts: [...others] };
}

/** Whether a guess is the future of the cells that it starts with. Its emitters have one period. */
export function* isFuture(guess: Growth, tracker: Tracker, allowance: Allowance): Resumable<boolean> {
  const { stepper } = tracker;
  const { period } = guess.emitters[0].core.track;
  // The slices of a wick are not known to work alone, so each of their phases is compared.
  const hasWick = guess.emitters.some(({ anchor }) => anchor);
  const quick = !hasWick && (yield* trialOf(withEscorts(guess, tracker), period, stepper, allowance));
  if (quick && quick.end <= 4 * PATIENCE * period) return yield* passes(quick, tracker, allowance);
  // The other phases of a core can only add contacts.
  if (!(yield* trialOf(guess, 1, stepper, allowance))) return false;
  const emitters: Emitter[] = [];
  for (const emitter of guess.emitters) {
    const { cells, track } = emitter.core;
    const phases = emitter.anchor
      ? yield* tracker.phasesOf(track)
      : yield* listGenerations(cells, period, stepper, allowance);
    if (!phases) return false;
    emitters.push({ ...emitter, core: tracker.assume(phases, track.displacement) });
  }
  const close = yield* trialOf({ ...guess, emitters }, 1, stepper, allowance);
  return close !== undefined && (yield* passes(close, tracker, allowance));
}

/** The cells of the parts, less the unbroken rows of outputs that the emitters have left so far. */
export function* withoutTrails({ emitters, parts }: Growth, tracker: Tracker): Resumable<Cluster | undefined> {
  if (parts.length === 0) return undefined;
  const all = Cluster.union(parts.map(({ cells }) => cells));
  const present = new Set<string>();
  all.forEach((at, state) => present.add(`${at.join()} ${state}`));
  const copies: Cluster[] = [];
  for (const { core, outputs } of emitters) {
    const { period, displacement } = core.track;
    for (const output of outputs) {
      for (let age = 0; ; age++) {
        const copy = (yield* tracker.cellsAt(output, age * period)).moved(displacement, -1 - age);
        if (copy.filter((at, state) => !present.has(`${at.join()} ${state}`)).population > 0) break;
        copies.push(copy);
        yield;
      }
    }
  }
  const rest = copies.length > 0 ? all.without(Cluster.union(copies)) : all;
  return rest.population > 0 ? rest : undefined;
}
