// WebAssembly instructions as nested arrays of bytes, so that a kernel is written as ordinary expressions:
//
//     v128.store(target, 16, v128.and(v128.load(source, 0), mask))
//
// Opcodes are those of the WebAssembly 2.0 binary format. Nothing here checks types; the compiler does.

/** The target of a branch. Its depth is worked out when the function is encoded. */
export interface Label {
  readonly opcode: number;
  body: Code;
}
interface Branch {
  readonly target: Label;
}
export type Code = readonly (number | Code | Label | Branch)[];
/** An expression, or a number that stands for an i32 constant. */
export type Value = Code | number;
/** A variable. As an expression it gives its value. */
export type Local = Code & { readonly index: number };

export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...unsigned(Math.floor(value / 128))];
}

function signed(value: bigint): number[] {
  const low = Number(value & 127n);
  return value >= -64n && value < 64n ? [low] : [128 + low, ...signed(value >> 7n)];
}

export function code(value: Value): Code {
  return typeof value === "number" ? [0x41, signed(BigInt(value | 0))] : value;
}

type Operation = (...operands: Value[]) => Code;
type Load = (address: Value, offset?: number) => Code;
type Store = (address: Value, offset: number, value: Value) => Code;

const simd = (opcode: number): number[] => [0xfd, ...unsigned(opcode)];

function operation(opcode: number | Code): Operation {
  return (...operands) => [operands.map(code), opcode];
}

function load(opcode: number | Code): Load {
  return (address, offset = 0) => [code(address), opcode, 0, unsigned(offset)];
}

function store(opcode: number | Code, ...lane: number[]): Store {
  return (address, offset, value) => [code(address), code(value), opcode, 0, unsigned(offset), lane];
}

function lane(opcode: number): (index: number, ...operands: Value[]) => Code {
  return (index, ...operands) => [operands.map(code), simd(opcode), index];
}

/** Comparisons and right shifts are unsigned, as addresses need. */
export const i32 = {
  load: load(0x28),
  load8: load(0x2d),
  load16: load(0x2f),
  store: store(0x36),
  store8: store(0x3a),
  store16: store(0x3b),
  eqz: operation(0x45),
  eq: operation(0x46),
  ne: operation(0x47),
  lt: operation(0x49),
  gt: operation(0x4b),
  le: operation(0x4d),
  ge: operation(0x4f),
  clz: operation(0x67),
  ctz: operation(0x68),
  popcnt: operation(0x69),
  add: operation(0x6a),
  sub: operation(0x6b),
  mul: operation(0x6c),
  div: operation(0x6e),
  rem: operation(0x70),
  and: operation(0x71),
  or: operation(0x72),
  xor: operation(0x73),
  shl: operation(0x74),
  shr: operation(0x76),
  wrap: operation(0xa7),
};

export const i64 = {
  const: (value: bigint): Code => [0x42, signed(BigInt.asIntN(64, value))],
  load: load(0x29),
  store: store(0x37),
  eqz: operation(0x50),
  ctz: operation(0x7a),
  popcnt: operation(0x7b),
  add: operation(0x7c),
  mul: operation(0x7e),
  and: operation(0x83),
  or: operation(0x84),
  xor: operation(0x85),
  shl: operation(0x86),
  shr: operation(0x88),
  extend: operation(0xad),
};

export const f64 = { fromUnsigned64: operation(0xba) };

export const v128 = {
  /** From 16 bytes. */
  const: (bytes: readonly number[]): Code => [simd(12), bytes],
  filled: (byte: number): Code => [simd(12), new Array<number>(16).fill(byte)],
  load: load(simd(0)),
  store: store(simd(11)),
  not: operation(simd(77)),
  and: operation(simd(78)),
  /** The first operand and not the second. */
  andnot: operation(simd(79)),
  or: operation(simd(80)),
  xor: operation(simd(81)),
  anyTrue: operation(simd(83)),
};

/** Loads and stores of a vector's first 1, 2, 4, 8 or 16 bytes. A load leaves the other lanes unspecified. */
export const partial: Readonly<Record<number, { readonly load: Load; readonly store: Store }>> = {
  1: { load: load(simd(7)), store: store(simd(88), 0) },
  2: { load: load(simd(8)), store: store(simd(89), 0) },
  4: { load: load(simd(92)), store: store(simd(90), 0) },
  8: { load: load(simd(93)), store: store(simd(91), 0) },
  16: v128,
};

export const i8x16 = {
  shuffle: (lanes: readonly number[], a: Code, b: Code): Code => [a, b, simd(13), lanes],
  /** Each lane of the second operand, if below 16, picks a lane of the first. */
  swizzle: operation(simd(14)),
  splat: operation(simd(15)),
  eq: operation(simd(35)),
  bitmask: operation(simd(100)),
};

export const i32x4 = {
  splat: operation(simd(17)),
  extractLane: lane(27),
  eq: operation(simd(55)),
  bitmask: operation(simd(164)),
  shl: operation(simd(171)),
  shr: operation(simd(173)),
  add: operation(simd(174)),
  mul: operation(simd(181)),
};

export const i64x2 = { extractLane: lane(29), shr: operation(simd(205)) };

export const memory = {
  /** Target, source, length. */
  copy: operation([0xfc, 10, 0, 0]),
  /** Target, byte, length. */
  fill: operation([0xfc, 11, 0]),
  pages: [0x3f, 0] as Code,
  /** Growing by nothing makes this thread see what another has added. */
  refresh: [code(0), 0x40, 0, 0x1a] as Code,
};

/** On 32-bit words. The first operand is an address, and the result is what it held. */
export const atomic = {
  load: operation([0xfe, 0x10, 2, 0]),
  add: operation([0xfe, 0x1e, 2, 0]),
  /** Address, expected value, replacement. */
  compareExchange: operation([0xfe, 0x48, 2, 0]),
  fence: [0xfe, 3, 0] as Code,
};

/** The first operand if the third is not 0, else the second. */
export const select = operation(0x1b);
/** Leaves the function, with a result if it has one. */
export const leave = operation(0x0f);

export function set(local: Local, value: Value): Code {
  return [code(value), 0x21, unsigned(local.index)];
}

export function increase(local: Local, amount: Value): Code {
  return set(local, i32.add(local, amount));
}

function labeled(opcode: number, body: (label: Label) => Code): Code {
  const label: Label = { opcode, body: [] };
  label.body = body(label);
  return [label];
}

/** A branch to its label leaves the block. */
export function block(body: (exit: Label) => Code): Code {
  return labeled(0x02, body);
}

/** A branch to its label starts the body again; reaching the end leaves the loop. */
export function loop(body: (again: Label) => Code): Code {
  return labeled(0x03, body);
}

export function when(condition: Value, then: Code, otherwise?: Code): Code {
  return [code(condition), labeled(0x04, () => (otherwise ? [then, 0x05, otherwise] : then))];
}

export function branch(target: Label, condition?: Value): Code {
  return condition === undefined ? [0x0c, { target }] : [code(condition), 0x0d, { target }];
}

/** Runs `body` with `counter` at `start`, then at each further step below `end`. It runs at least once. */
export function stepThrough(counter: Local, start: Value, end: Value, step: Value, body: Code): Code {
  return [set(counter, start), loop((again) => [body, increase(counter, step), branch(again, i32.lt(counter, end))])];
}

/** Appends the bytes of some code. `open` holds the enclosing blocks, the innermost last. */
export function flatten(parts: Code, bytes: number[], open: Label[] = []): number[] {
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    if (typeof part === "number") bytes.push(part);
    else if ("length" in part) flatten(part, bytes, open);
    else if ("target" in part) bytes.push(...unsigned(open.length - 1 - open.indexOf(part.target)));
    else {
      bytes.push(part.opcode, 0x40);
      flatten(part.body, bytes, [...open, part]);
      bytes.push(0x0b);
    }
  }
  return bytes;
}
