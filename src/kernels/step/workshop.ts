import { range, roundUp } from "../../base/numbers.js";
import type { Rule } from "../../rule/rule.js";
import { type Block, VECTOR } from "../block.js";
import { Datapath } from "../datapath.js";
import type { Signal } from "../logic/circuit.js";
import { nextPlanes, planeCount } from "../logic/transition.js";
import { branch, type Code, i32, increase, type Local, loop, set } from "../wasm/code.js";
import type { Func, ModuleBuilder } from "../wasm/module.js";

/** A shorter loop body is repeated, so that moving the pointers is a small part of the work. */
const LEAST_LOOP_STATEMENTS = 64;

/** What the parts of one kernel share while it is being written. */
export class Workshop {
  readonly module: ModuleBuilder;
  readonly rule: Rule;
  readonly block: Block;
  /** The scratch space handed out so far. */
  scratchBytes = 0;

  constructor(module: ModuleBuilder, rule: Rule, block: Block) {
    this.module = module;
    this.rule = rule;
    this.block = block;
  }

  /** How far the farthest neighbor lies from a cell. Offsets in code cannot be negative, so pointers start there. */
  get reach(): number {
    return this.block.strides.reduce((total, stride) => total + stride * this.rule.radius, 0);
  }

  /** Reserves scratch space, and returns its offset. */
  reserve(bytes: number): number {
    const offset = this.scratchBytes;
    this.scratchBytes += roundUp(bytes, 64);
    return offset;
  }

  /** A function that moves some pointers over `bytes` together, and runs a circuit at each vector. */
  pass(pointers: number, bytes: number, build: (path: Datapath, pointers: readonly Local[]) => void): Func {
    const func = this.module.func(pointers);
    const atVector = (index: number): Code[] => {
      const path = new Datapath(func, index * VECTOR);
      build(path, func.params);
      return path.code;
    };
    const body = [atVector(0)];
    const vectors = Math.ceil(bytes / VECTOR);
    const copies = Math.min(Math.ceil(LEAST_LOOP_STATEMENTS / body[0].length), vectors);
    while (body.length < copies) body.push(atVector(body.length));
    const [first] = func.params;
    const end = func.local();
    const advance = func.params.map((pointer) => increase(pointer, copies * VECTOR));
    func.body = [
      set(end, i32.add(first, (vectors - (vectors % copies)) * VECTOR)),
      loop((again) => [body, advance, branch(again, i32.lt(first, end))]),
      body.slice(0, vectors % copies),
    ];
    return func;
  }

  /** Stores the next generation of the cells at `from`, given whether they would live, at `to`. */
  finish(path: Datapath, lives: Signal, from: readonly [Local, number], to: readonly [Local, number]): void {
    const { planeBytes } = this.block;
    const planes = range(planeCount(this.rule.states)).map((plane) => path.load(from[0], from[1] + plane * planeBytes));
    path.storeBits(to[0], to[1], planeBytes, nextPlanes(path.circuit, this.rule.states, planes, lives));
  }
}
