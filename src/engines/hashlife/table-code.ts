// The hash table that keeps every record unique, as generated code. A bucket is four entries, compared at once.
// An entry is an address with bits of the hash in its spare bits, so that a wrong record is hardly ever read.
//
// A look-up costs two cache misses, the bucket and the record. So keys are queued as queries, and looked up in
// several loops. One only touches all buckets and one all records, since the shorter a loop is, the more of its misses
// are under way at once. Only the last has a branch that depends on what was read.
//
// Threads share the table without locks. An entry never changes once it is set, and is set by compare-and-exchange
// after its record is written. A thread that loses the exchange looks at the bucket again, so no key is entered twice.
import { range } from "../../base/numbers.js";
import {
  atomic,
  block,
  branch,
  type Code,
  i32,
  i32x4,
  i64,
  increase,
  type Local,
  loop,
  memory,
  select,
  set,
  stepThrough,
  type Value,
  v128,
  when,
} from "../../kernels/wasm/code.js";
import type { Func, ModuleBuilder } from "../../kernels/wasm/module.js";
import {
  ALONE,
  BRANCH_BYTES,
  BUCKET_BYTES,
  CELLS,
  FIRST_THREAD,
  GAP,
  LEAF,
  MOST_WIDTH,
  QUERY,
  REGISTER,
  RESULT,
  THREAD,
  UNKNOWN,
} from "./layout.js";

export const register = (name: keyof typeof REGISTER): Code => i32.load(0, REGISTER[name]);

const VECTOR_BYTES = 16;
const HALF = i64.const(32n);
const MULTIPLIERS = [0x9e3779b97f4a7c15n, 0xc2b2ae3d27d4eb4fn, 0xd6e8feb86659fd93n].map(i64.const);

/** Branches and notes are one kind of record to the table, and leaves the other. */
interface Kind {
  readonly bytes: number;
  readonly keyOffset: number;
  readonly keyBytes: number;
  /** The one word that is not part of the key, as a new record has it. */
  readonly other: { readonly offset: number; readonly value: number };
}

const BRANCHES: Kind = {
  bytes: BRANCH_BYTES,
  keyOffset: 0,
  keyBytes: RESULT,
  other: { offset: RESULT, value: UNKNOWN },
};

function leafKind(bytes: number): Kind {
  return { bytes, keyOffset: CELLS, keyBytes: bytes - CELLS, other: { offset: 0, value: LEAF } };
}

const vectorsOf = ({ keyBytes }: Kind): number[] => range(keyBytes / VECTOR_BYTES).map((at) => at * VECTOR_BYTES);
const anyOf = (vectors: readonly Code[]): Code => v128.anyTrue(vectors.reduce((any, each) => v128.or(any, each)));

/** The table as one function sees it, with the variables that a search needs. */
class Search {
  readonly bucket: Local;
  /** The low half of the hash. The high half chooses the bucket. */
  readonly hash: Local;
  readonly #wide: Local;
  readonly #table: Local;
  readonly #buckets: Local;
  readonly #addressBits: Local;

  constructor(func: Func) {
    [this.bucket, this.hash, this.#table, this.#buckets, this.#addressBits] = range(5).map(() => func.local());
    this.#wide = func.local("i64");
  }

  /** Must come first. */
  readRegisters(): Code {
    return [
      set(this.#table, register("table")),
      set(this.#buckets, register("buckets")),
      set(this.#addressBits, register("addressBits")),
    ];
  }

  /** Hashes the key that lies at an offset from an address, and points at its first bucket. */
  start(kind: Kind, address: Code, offset: number): Code {
    const wide = this.#wide;
    const rounds = vectorsOf(kind).map((at) => {
      const [low, high] = range(2).map((half) => i64.mul(i64.load(address, offset + at + 8 * half), MULTIPLIERS[half]));
      return [
        set(wide, at === 0 ? i64.add(low, high) : i64.add(wide, i64.add(low, high))),
        set(wide, i64.mul(i64.xor(wide, i64.shr(wide, HALF)), MULTIPLIERS[2])),
      ];
    });
    const index = i32.wrap(i64.shr(i64.mul(i64.shr(wide, HALF), i64.extend(this.#buckets)), HALF));
    return [
      rounds,
      set(this.hash, i32.wrap(wide)),
      set(this.bucket, i32.add(this.#table, i32.mul(index, BUCKET_BYTES))),
    ];
  }

  /** Keeps the search in a query's words. */
  save(query: Code, offset: number): Code {
    return [i32.store(query, offset + QUERY.bucket, this.bucket), i32.store(query, offset + QUERY.hash, this.hash)];
  }

  resume(query: Code, offset: number): Code {
    return [
      set(this.bucket, i32.load(query, offset + QUERY.bucket)),
      set(this.hash, i32.load(query, offset + QUERY.hash)),
    ];
  }

  toNextBucket(): Code {
    const end = i32.add(this.#table, i32.mul(this.#buckets, BUCKET_BYTES));
    return [
      increase(this.bucket, BUCKET_BYTES),
      set(this.bucket, select(this.#table, this.bucket, i32.eq(this.bucket, end))),
    ];
  }

  /** A bit for each of a bucket's entries that has the right bits of the hash. */
  likelyLanes(entries: Code): Code {
    const differences = v128.xor(entries, i32x4.splat(this.hash));
    return this.emptyLanes(v128.andnot(differences, i32x4.splat(this.#addressBits)));
  }

  emptyLanes(entries: Code): Code {
    return i32x4.bitmask(i32x4.eq(entries, v128.filled(0)));
  }

  /** The address of the entry in the first of some lanes. */
  placeIn(lanes: Code): Code {
    return i32.add(this.bucket, i32.shl(i32.and(i32.ctz(lanes), 3), 2));
  }

  recordIn(lanes: Code): Code {
    return i32.and(i32.load(this.placeIn(lanes)), this.#addressBits);
  }

  entryFor(record: Code): Code {
    return i32.or(record, i32.and(this.hash, i32.xor(this.#addressBits, -1)));
  }
}

/** Looks up records of one kind. A caller writes keys at a cursor that starts at its thread's queries. */
export class Lookups {
  /** `(thread, cursor)`: puts the record of each query, made if it is new, into the query's slot. */
  readonly findAll: Func;
  readonly #kind: Kind;
  readonly #takeChunk: Func;

  constructor(module: ModuleBuilder, kind: Kind, takeChunk: Func) {
    this.#kind = kind;
    this.#takeChunk = takeChunk;
    this.findAll = module.func(2);
    this.#writeFindAll();
  }

  /** Makes a query of the key that has been written at the cursor. An empty key needs none, for its node is 0. */
  ask(cursor: Local, slot: Code, key = vectorsOf(this.#kind).map((at) => v128.load(cursor, at))): Code {
    const { keyBytes } = this.#kind;
    return [
      i32.store(slot, 0, 0),
      i32.store(cursor, keyBytes + QUERY.slot, slot),
      increase(cursor, i32.mul(anyOf(key), keyBytes + QUERY.bytes)),
    ];
  }

  #writeFindAll(): void {
    const func = this.findAll;
    const [thread, end] = func.params;
    const [first, query, record, lanes, touched] = range(5).map(() => func.local());
    const search = new Search(func);
    const { keyBytes, bytes } = this.#kind;
    const eachQuery = (body: Code): Code => stepThrough(query, first, end, keyBytes + QUERY.bytes, body);
    const touch = (address: Code, offset = 0): Code => set(touched, i32.or(touched, i32.load(address, offset)));
    func.body = [
      set(first, i32.add(thread, THREAD.queries)),
      when(i32.lt(first, end), [
        search.readRegisters(),
        eachQuery([search.start(this.#kind, query, 0), search.save(query, keyBytes)]),
        eachQuery(touch(i32.load(query, keyBytes + QUERY.bucket))),
        eachQuery([
          search.resume(query, keyBytes),
          set(lanes, search.likelyLanes(v128.load(search.bucket))),
          set(record, select(search.recordIn(lanes), 0, lanes)),
          i32.store(query, keyBytes + QUERY.guess, record),
        ]),
        eachQuery([set(record, i32.load(query, keyBytes + QUERY.guess)), touch(record), touch(record, bytes - 4)]),
        i32.store(thread, THREAD.spare, touched),
        eachQuery([
          set(record, i32.load(query, keyBytes + QUERY.guess)),
          when(this.#differs(record, query), [search.resume(query, keyBytes), this.#findOrMake(search, query, record)]),
          i32.store(i32.load(query, keyBytes + QUERY.slot), 0, record),
        ]),
      ]),
    ];
  }

  #differs(record: Code, query: Code): Code {
    const { keyOffset } = this.#kind;
    const differs = anyOf(
      vectorsOf(this.#kind).map((at) => v128.xor(v128.load(record, keyOffset + at), v128.load(query, at))),
    );
    // No branch's key starts with LEAF, but cells can look like anything.
    return this.#kind === BRANCHES ? differs : i32.or(differs, i32.ne(i32.load(record), LEAF));
  }

  /** Goes from bucket to bucket until it meets the query's record, or a gap to enter a new one in. */
  #findOrMake(search: Search, query: Local, record: Local): Code {
    const func = this.findAll;
    const [thread] = func.params;
    const [entries, lanes] = [func.local("v128"), func.local()];
    const { bytes, keyOffset, other } = this.#kind;
    const [place, entry, last] = [search.placeIn(lanes), search.entryFor(record), i32.load(thread, THREAD.chunkLast)];
    return block((found) =>
      loop((again) => [
        set(entries, v128.load(search.bucket)),
        set(lanes, search.likelyLanes(entries)),
        when(
          lanes,
          loop((nextLane) => [
            set(record, search.recordIn(lanes)),
            branch(found, i32.eqz(this.#differs(record, query))),
            set(lanes, i32.and(lanes, i32.sub(lanes, 1))),
            branch(nextLane, lanes),
          ]),
        ),
        set(lanes, search.emptyLanes(entries)),
        when(i32.eqz(lanes), [search.toNextBucket(), branch(again)]),
        set(record, i32.load(thread, THREAD.top)),
        vectorsOf(this.#kind).map((at) => v128.store(record, keyOffset + at, v128.load(query, at))),
        i32.store(record, other.offset, other.value),
        when(i32.eq(last, ALONE), i32.store(place, 0, entry), branch(again, atomic.compareExchange(place, 0, entry))),
        i32.store(thread, THREAD.top, i32.add(record, bytes)),
        when(i32.gt(i32.add(record, bytes), last), this.#takeChunk.call(thread)),
      ]),
    );
  }
}

export class TableCode {
  readonly branches: Lookups;
  readonly leaves: Lookups;
  /** `(thread)`: fills what is left of the thread's chunk of the heap with gaps. */
  readonly closeChunk: Func;
  /** `(thread)`: gives it a chunk. It must have none. */
  readonly openChunk: Func;

  constructor(module: ModuleBuilder, leafBytes: number) {
    this.closeChunk = declareCloseChunk(module, leafBytes);
    this.openChunk = declareOpenChunk(module, leafBytes);
    const takeChunk = module.func(1);
    takeChunk.body = [this.closeChunk, this.openChunk].map((func) => func.call(...takeChunk.params));
    this.branches = new Lookups(module, BRANCHES, takeChunk);
    this.leaves = new Lookups(module, leafKind(leafBytes), takeChunk);
    declareFindOne(module, "findBranch", this.branches);
    declareFindOne(module, "findLeaf", this.leaves);
    declareRehash(module, leafKind(leafBytes));
  }
}

/** Runs `body` with `counter` at each step from `start` below `end`, which may be never. */
function forEach(counter: Local, start: Value, end: Value, step: Value, body: Code): Code {
  return when(i32.lt(start, end), stepThrough(counter, start, end, step, body));
}

function declareOpenChunk(module: ModuleBuilder, leafBytes: number): Func {
  const func = module.func(1);
  const [[thread], chunk] = [func.params, func.local()];
  func.body = [
    set(chunk, atomic.add(REGISTER.sharedTop, register("chunkBytes"))),
    i32.store(thread, THREAD.top, chunk),
    i32.store(thread, THREAD.chunkLast, i32.sub(i32.add(chunk, register("chunkBytes")), leafBytes)),
  ];
  return func;
}

function declareCloseChunk(module: ModuleBuilder, leafBytes: number): Func {
  const func = module.func(1);
  const [[thread], word] = [func.params, func.local()];
  const end = i32.add(i32.load(thread, THREAD.chunkLast), leafBytes);
  func.body = forEach(word, i32.load(thread, THREAD.top), end, 4, i32.store(word, 0, GAP));
  return func;
}

function declareFindOne(module: ModuleBuilder, name: string, lookups: Lookups): void {
  const func = module.func(0, { name, result: "i32" });
  const cursor = func.local();
  // Any word will do for the slot, if no look-up uses it.
  const slot = i32.add(FIRST_THREAD, THREAD.work);
  func.body = [
    set(cursor, FIRST_THREAD + THREAD.queries),
    lookups.ask(cursor, slot),
    lookups.findAll.call(FIRST_THREAD, cursor),
    i32.load(slot),
  ];
}

function declareRehash(module: ModuleBuilder, leaves: Kind): void {
  const [first, last] = [0, 4 * MOST_WIDTH].map((count) => FIRST_THREAD + THREAD.queries + count * QUERY.bytes);
  // The function for a few records is called often, and so is soon replaced by optimized code.
  const enterSome = module.func(2, { result: "i32" });
  const [record, top] = enterSome.params;
  const [query, end, lanes, touched] = range(4).map(() => enterSome.local());
  const search = new Search(enterSome);
  const queue = (kind: Kind): Code => [
    search.start(kind, record, kind.keyOffset),
    search.save(end, 0),
    i32.store(end, QUERY.guess, record),
    increase(end, QUERY.bytes),
    increase(record, kind.bytes),
  ];
  const is = (word: number): Code => i32.eq(i32.load(record), word);
  enterSome.body = [
    search.readRegisters(),
    set(end, first),
    loop((next) => [
      when(is(LEAF), queue(leaves), when(is(GAP), increase(record, 4), queue(BRANCHES))),
      branch(next, i32.and(i32.lt(record, top), i32.lt(end, last))),
    ]),
    forEach(query, first, end, QUERY.bytes, set(touched, i32.or(touched, i32.load(i32.load(query, QUERY.bucket))))),
    i32.store(FIRST_THREAD, THREAD.spare, touched),
    forEach(query, first, end, QUERY.bytes, [
      search.resume(query, 0),
      loop((again) => [
        set(lanes, search.emptyLanes(v128.load(search.bucket))),
        when(i32.eqz(lanes), [search.toNextBucket(), branch(again)]),
      ]),
      i32.store(search.placeIn(lanes), 0, search.entryFor(i32.load(query, QUERY.guess))),
    ]),
    record,
  ];
  const rehash = module.func(2, { name: "rehash" });
  const [from, to] = rehash.params;
  rehash.body = [
    memory.fill(register("table"), 0, i32.mul(register("buckets"), BUCKET_BYTES)),
    loop((next) => when(i32.lt(from, to), [set(from, enterSome.call(from, to)), branch(next)])),
  ];
}
