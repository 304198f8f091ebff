// Takes gates out of a small circuit by a random walk among circuits that do the same. A move picks one gate, finds the
// cases in which its value reaches an output, and puts in its place any other gate or two that agree with it in those.
// Gates that nothing reads any more drop out. The walk is seeded, so a circuit always shrinks to the same one.
//
// A truth table has a bit for each case that can occur. Wire 0 is false, the inputs follow, and then the gates.
import { Random } from "../base/random.js";
import { Circuit, FALSE, gatesBehind, not, type Signal } from "./circuit.js";

const KINDS = ["and", "andnot", "or", "xor"] as const;
const [AND, ANDNOT, OR, XOR] = [0, 1, 2, 3];
/** One less than a prime, by which the cases are scattered. */
export const MOST_CASES = 5076;
/** How many gates more than the best circuit so far the walk may have. */
const SLACK = 4;
/** How often a move looks for two gates to put in the place of one. */
const DETOURS = 3;
/** With so many cases a move takes twice as long as with few, and beyond so many wires it takes their square. */
const CASES_THAT_DOUBLE = 1000;
const FEW_WIRES = 56;

const evaluate = (kind: number, a: number, b: number): number =>
  kind === AND ? a & b : kind === ANDNOT ? a & ~b : kind === OR ? a | b : a ^ b;

interface Netlist {
  /** By wire: its kind and its two operands, which come before it. */
  readonly gates: readonly number[];
  readonly outputs: readonly number[];
}

class Walk {
  best: Netlist;
  #present: Netlist;
  readonly #random = new Random(0);
  readonly #first: number;
  readonly #words: number;
  readonly #tables: Int32Array;
  /** The tables as they would be if the picked gate were inverted. */
  readonly #flipped: Int32Array;
  /** The cases in which the wire that is sought must be true, and false. */
  readonly #on: Int32Array;
  readonly #off: Int32Array;
  /** The first word of each wire that may be used, in the cases that matter. */
  readonly #firsts: Int32Array;

  constructor(start: Netlist, inputs: number, cases: readonly number[]) {
    this.best = this.#present = start;
    this.#first = inputs + 1;
    const words = (this.#words = Math.ceil(cases.length / 32));
    this.#tables = new Int32Array((start.gates.length / 3 + SLACK) * words);
    this.#flipped = this.#tables.slice();
    this.#firsts = new Int32Array(start.gates.length / 3 + SLACK);
    [this.#on, this.#off] = [new Int32Array(words), new Int32Array(words)];
    // Scattered, the cases of the first word already rule out most candidates.
    for (let bit = 0; bit < 32 * words; bit++) {
      const wires = cases[(bit * (MOST_CASES + 1)) % cases.length];
      for (let input = 0; input < inputs; input++)
        this.#tables[(input + 1) * words + (bit >> 5)] |= ((wires >> input) & 1) << bit;
    }
    this.#adopt(start);
  }

  move(): void {
    const wires = this.#present.gates.length / 3;
    if (wires === this.#first) return;
    const gate = this.#first + this.#below(wires - this.#first);
    const usable = this.#pick(gate);
    const same = usable.find((wire) => this.#misses(wire, this.#on, -1) && this.#misses(wire, this.#off, 0));
    if (same !== undefined) return this.#replace(gate, same, []);
    const other = this.#findGate(usable);
    if (other) return this.#replace(gate, wires, other);
    for (let tries = 0; tries < DETOURS; tries++) {
      const outer = this.#peel(usable[this.#below(usable.length)], wires);
      const inner = this.#findGate(usable);
      if (inner) return this.#replace(gate, wires + 1, inner.concat(outer));
      this.#seek(gate);
    }
  }

  #below(bound: number): number {
    return (this.#random.bits() >>> 4) % bound;
  }

  #simulate(tables: Int32Array, wire: number): void {
    const { gates } = this.#present;
    const words = this.#words;
    const kind = gates[3 * wire];
    const a = gates[3 * wire + 1] * words;
    const b = gates[3 * wire + 2] * words;
    for (let word = 0; word < words; word++)
      tables[wire * words + word] = evaluate(kind, tables[a + word], tables[b + word]);
  }

  #adopt(netlist: Netlist): void {
    this.#present = netlist;
    for (let wire = this.#first; wire < netlist.gates.length / 3; wire++) this.#simulate(this.#tables, wire);
    if (netlist.gates.length < this.best.gates.length) this.best = netlist;
  }

  /** Seeks a wire that can stand for a gate, and returns those that do not depend on it, less an operand so that something changes. */
  #pick(gate: number): number[] {
    const { gates } = this.#present;
    const shunned = gates[3 * gate + 1 + this.#below(2)];
    const usable: number[] = [];
    const depends: boolean[] = [];
    this.#flipped.set(this.#tables);
    for (let at = gate * this.#words; at < (gate + 1) * this.#words; at++) this.#flipped[at] ^= -1;
    for (let wire = 0; wire < gates.length / 3; wire++) {
      depends.push(wire === gate || (wire > gate && (depends[gates[3 * wire + 1]] || depends[gates[3 * wire + 2]])));
      if (!depends[wire] && wire !== shunned) usable.push(wire);
      if (depends[wire] && wire > gate) this.#simulate(this.#flipped, wire);
    }
    this.#seek(gate);
    return usable;
  }

  #seek(gate: number): void {
    const { outputs } = this.#present;
    const words = this.#words;
    for (let word = 0; word < words; word++) {
      let matters = 0;
      for (let at = 0; at < outputs.length; at++)
        matters |= this.#tables[outputs[at] * words + word] ^ this.#flipped[outputs[at] * words + word];
      this.#on[word] = matters & this.#tables[gate * words + word];
      this.#off[word] = matters & ~this.#on[word];
    }
  }

  /** Whether a wire, inverted by a `flip` of -1, is false in all of some cases. */
  #misses(wire: number, cases: Int32Array, flip: number): boolean {
    for (let word = 0; word < cases.length; word++) {
      if ((this.#tables[wire * cases.length + word] ^ flip) & cases[word]) return false;
    }
    return true;
  }

  /** A gate that makes what is sought from `wire` and `rest`. From then on, `rest` is sought. */
  #peel(wire: number, rest: number): number[] {
    const on = this.#on;
    const off = this.#off;
    let gate = [XOR, wire, rest];
    if (this.#misses(wire, on, -1)) gate = [this.#below(2) ? AND : ANDNOT, wire, rest];
    else if (this.#misses(wire, off, 0) && this.#below(4)) gate = [OR, wire, rest];
    else if (this.#misses(wire, on, 0) && this.#below(4)) gate = [ANDNOT, rest, wire];
    for (let word = 0; word < on.length; word++) {
      const known = this.#tables[wire * on.length + word];
      const ifFalse = gate[1] === wire ? evaluate(gate[0], known, 0) : 0;
      const ifTrue = gate[1] === wire ? evaluate(gate[0], known, -1) : ~known;
      const wanted = on[word];
      const unwanted = off[word];
      on[word] = (wanted & ~ifFalse) | (unwanted & ifFalse);
      off[word] = (wanted & ~ifTrue) | (unwanted & ifTrue);
    }
    return gate;
  }

  /** One of the gates over some wires that give what is sought. */
  #findGate(wires: readonly number[]): number[] | undefined {
    const [on, off] = [this.#on[0], this.#off[0]];
    const firsts = this.#firsts;
    for (let i = 0; i < wires.length; i++) firsts[i] = this.#tables[wires[i] * this.#words] & (on | off);
    const found: number[][] = [];
    for (let i = 1; i < wires.length; i++) {
      const a = wires[i];
      const x = firsts[i];
      for (let j = 1; j < i; j++) if ((x ^ firsts[j]) === on) this.#offer(found, XOR, a, wires[j]);
      // Few wires can be an operand of the other gates.
      if ((x & on) === on) {
        for (let j = 1; j < wires.length; j++) {
          if ((x & ~firsts[j]) === on) this.#offer(found, ANDNOT, a, wires[j]);
          if ((x & firsts[j]) === on && j < i) this.#offer(found, AND, a, wires[j]);
        }
      }
      if ((x & off) === 0) for (let j = 1; j < i; j++) if ((x | firsts[j]) === on) this.#offer(found, OR, a, wires[j]);
    }
    return found.length > 0 ? found[this.#below(found.length)] : undefined;
  }

  /** Lists a gate that is right in the first word, if it is in the others too. */
  #offer(found: number[][], kind: number, a: number, b: number): void {
    const words = this.#words;
    for (let word = 1; word < words; word++) {
      const value = evaluate(kind, this.#tables[a * words + word], this.#tables[b * words + word]);
      if ((value & this.#off[word]) | (~value & this.#on[word])) return;
    }
    found.push([kind, a, b]);
  }

  /** Adds some gates and reads `by` instead of `gate`, unless that leaves too many. */
  #replace(gate: number, by: number, added: readonly number[]): void {
    const all = this.#present.gates.concat(added);
    const gates = all.slice(0, 3 * this.#first);
    const renamed = new Array<number>(all.length / 3).fill(0);
    const keep = (read: number): number => {
      const wire = read === gate ? by : read;
      if (wire < this.#first) return wire;
      return (renamed[wire] ||= gates.push(all[3 * wire], keep(all[3 * wire + 1]), keep(all[3 * wire + 2])) / 3 - 1);
    };
    const outputs = this.#present.outputs.map(keep);
    if (gates.length <= this.best.gates.length + 3 * SLACK) this.#adopt({ gates, outputs });
  }
}

/** Adds gates to a circuit, from some of its wires to some more. */
export type Gates = (circuit: Circuit, inputs: readonly Signal[]) => Signal[];

/**
 * What `build` does, in as few gates as are found in the time of `effort` moves on a small circuit. It agrees with
 * `build` only in `cases`, each of which has a bit for every input, the first the lowest.
 */
export function shrink(build: Gates, inputs: number, cases: readonly number[], effort: number): Gates {
  const original = new Circuit();
  const signals = build(
    original,
    Array.from({ length: inputs }, () => original.input()),
  );
  const start = new Array<number>(3 * (inputs + 1)).fill(0);
  const wireOf = Array.from({ length: inputs + 1 }, (_, wire) => wire);
  for (const gate of gatesBehind(original, signals, (each) => each <= inputs)) {
    const { kind, a, b } = original.gates[gate];
    wireOf[gate] = start.push((KINDS as readonly string[]).indexOf(kind), wireOf[a], wireOf[b]) / 3 - 1;
  }
  const walk = new Walk({ gates: start, outputs: signals.map((signal) => wireOf[signal >> 1]) }, inputs, cases);
  const moves = effort / (1 + cases.length / CASES_THAT_DOUBLE) / Math.max(1, start.length / 3 / FEW_WIRES) ** 2;
  for (let move = 0; move < moves; move++) walk.move();
  const { gates, outputs } = walk.best;
  return (circuit, given) => {
    const wires = [FALSE, ...given];
    for (let at = 3 * wires.length; at < gates.length; at += 3) {
      const [kind, a, b] = [KINDS[gates[at]], wires[gates[at + 1]], wires[gates[at + 2]]];
      wires.push(kind === "andnot" ? circuit.and(a, not(b)) : circuit[kind](a, b));
    }
    return outputs.map((wire, at) => wires[wire] ^ (signals[at] & 1));
  };
}
