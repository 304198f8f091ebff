/** A wire: twice its gate's number, plus one if it is inverted. Inverting is therefore free. */
export type Signal = number;
export const FALSE: Signal = 0;
export const TRUE: Signal = 1;

/** `andnot` is `a` and not `b`. Operands are gate numbers; gate 0 is the constant false. */
export interface Gate {
  readonly kind: "input" | "and" | "andnot" | "or" | "xor";
  readonly a: number;
  readonly b: number;
}

export const not = (signal: Signal): Signal => signal ^ 1;

/**
 * A graph of logic gates that knows nothing of the machine that will run it. Constants are folded,
 * and a gate that is asked for twice exists once.
 */
export class Circuit {
  readonly gates: Gate[] = [{ kind: "input", a: 0, b: 0 }];
  readonly #known = new Map<string, Signal>();

  input(): Signal {
    return (this.gates.push({ kind: "input", a: 0, b: 0 }) - 1) * 2;
  }

  and(x: Signal, y: Signal): Signal {
    const [low, high] = x < y ? [x, y] : [y, x];
    if (low === FALSE || low === not(high)) return FALSE;
    if (low === TRUE || low === high) return high;
    if (low & high & 1) return not(this.#gate("or", low, high));
    if (low & 1) return this.#gate("andnot", high, low);
    return this.#gate(high & 1 ? "andnot" : "and", low, high);
  }

  or(x: Signal, y: Signal): Signal {
    return not(this.and(not(x), not(y)));
  }

  xor(x: Signal, y: Signal): Signal {
    const [low, high] = x < y ? [x, y] : [y, x];
    if (low <= TRUE || low >> 1 === high >> 1) return low ^ high;
    return this.#gate("xor", low, high) ^ ((low ^ high) & 1);
  }

  choose(condition: Signal, then: Signal, otherwise: Signal): Signal {
    return then === otherwise ? then : this.or(this.and(condition, then), this.and(not(condition), otherwise));
  }

  /** Whether `xor` would need no new gate. */
  hasXor(x: Signal, y: Signal): boolean {
    return this.#known.has(`xor ${Math.min(x, y) >> 1} ${Math.max(x, y) >> 1}`);
  }

  #gate(kind: Gate["kind"], x: Signal, y: Signal): Signal {
    const key = `${kind} ${x >> 1} ${y >> 1}`;
    let signal = this.#known.get(key);
    if (signal === undefined) {
      signal = (this.gates.push({ kind, a: x >> 1, b: y >> 1 }) - 1) * 2;
      this.#known.set(key, signal);
    }
    return signal;
  }
}

/** A function of some inputs, worked out once and then copied into any circuit. */
export class Formula {
  readonly #circuit = new Circuit();
  readonly #output: Signal;

  constructor(inputs: number, build: (circuit: Circuit, inputs: Signal[]) => Signal) {
    this.#output = build(
      this.#circuit,
      Array.from({ length: inputs }, () => this.#circuit.input()),
    );
  }

  /** The gates that the output depends on. */
  get cost(): number {
    const { gates } = this.#circuit;
    const used = new Set([this.#output >> 1]);
    for (const gate of used) used.add(gates[gate].a).add(gates[gate].b);
    return [...used].filter((gate) => gates[gate].kind !== "input").length;
  }

  apply(circuit: Circuit, inputs: readonly Signal[]): Signal {
    const copies: (Signal | undefined)[] = [FALSE, ...inputs];
    const copy = (gate: number): Signal => {
      const known = copies[gate];
      if (known !== undefined) return known;
      const { kind, a, b } = this.#circuit.gates[gate];
      const [x, y] = [copy(a), copy(b)];
      if (kind === "xor" || kind === "or") return (copies[gate] = circuit[kind](x, y));
      return (copies[gate] = circuit.and(x, kind === "andnot" ? not(y) : y));
    };
    return copy(this.#output >> 1) ^ (this.#output & 1);
  }
}
