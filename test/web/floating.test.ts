import { expect, test } from "vitest";
import { readPattern } from "../../src/index.js";
import { onCpu } from "../../src/simulation/async-world.js";
import { boxOf } from "../../src/space/box.js";
import { unpack } from "../../src/web/worker/packed-world.js";
import { openSession } from "../../src/web/worker/web-session.js";

const [LEFT, RIGHT] = [{ by: [0n, -1n] }, { by: [0n, 1n] }];
const TURN = { how: { across: 1, down: 0 } };

async function sessionWith(scene) {
  const session = await openSession({ faster: onCpu({}) });
  await (typeof scene === "string" ? session.load({ start: readPattern(scene) }) : session.loadScene(scene));
  const { origin } = await session.bounds();
  const cells = async () => {
    const { box, clip } = await session.copy(await session.bounds());
    return [box, [...clip.data]];
  };
  const select = (shape, [y, x] = [0n, 0n]) => ({ ...boxOf(shape, [origin[0] + y, origin[1] + x]), lift: 1 });
  /** All are sent before any is answered, as when a key is held down. */
  const move = async (selection, motions) =>
    (await Promise.all(motions.map((motion) => session.move(selection, motion)))).at(-1);
  return { session, cells, select, move };
}

test("a block goes through the gun and back, and harms nothing", async () => {
  const { cells, select, move } = await sessionWith({ pattern: "gosper-glider-gun" });
  const [before, block] = [await cells(), select([2, 2], [4n, 0n])];
  const there = await move(block, Array(18).fill(RIGHT));
  expect(await cells()).not.toEqual(before);
  expect(await move(there, Array(18).fill(LEFT))).toEqual(block);
  expect(await cells()).toEqual(before);
});

test("half a pulsar is whole after four turns, and a flip keeps its box", async () => {
  const { cells, select, move } = await sessionWith({ pattern: "pulsar" });
  const [before, half] = [await cells(), select([8, 15], [-1n, -1n])];
  expect(await move(half, [{ how: { flip: 0 } }, { how: { flip: 0 } }])).toEqual(half);
  await move(half, Array(4).fill(TURN));
  expect(await cells()).toEqual(before);
});

const onGrid = (grid) => sessionWith(`#CXRLE Pos=-4,-2\nx = 8, y = 2, rule = B3/S23:${grid}\n2o4bo$o4bobo!`);

test.each(["P8,4", "K8*,4", "T8+2,4"])("cells are not moved off the grid %s", async (grid) => {
  const { cells, select, move } = await onGrid(grid);
  const before = await cells();
  await expect(move(select([2, 2]), [LEFT])).rejects.toThrow("would not fit");
  expect(await cells()).toEqual(before);
});

test("cells that go over the edge of a torus come back", async () => {
  const { cells, select, move } = await onGrid("T8,4");
  const [before, corner] = [await cells(), select([2, 2])];
  const there = await move(corner, Array(3).fill(LEFT));
  expect(there.origin[1]).toBe(5n);
  await move(there, Array(3).fill(RIGHT));
  expect(await cells()).toEqual(before);
});

test("undo takes the box back, and the cells float on from there", async () => {
  const { session, cells, select, move } = await sessionWith("x = 3, y = 1\nobo!");
  const [before, cell] = [await cells(), select([1, 1])];
  await move(cell, [RIGHT, RIGHT, RIGHT]);
  const back = await session.travel("undo", null);
  expect([back, (await session.status()).population]).toEqual([select([1, 1], [0n, 2n]), 1n]);
  await move(back, [LEFT, LEFT]);
  expect(await cells()).toEqual(before);
});

test("after an undo, the box is where the cells that Delete would take are", async () => {
  const { session, select, move } = await sessionWith("x = 1, y = 1\no!");
  const there = await move(select([1, 1]), [RIGHT]);
  await session.clearSelection(there);
  const emptied = await move(there, [RIGHT, RIGHT]);
  expect(await session.travel("undo", emptied)).toEqual(there);
});

test("cells are not turned so that they overlap round a torus", async () => {
  const { select, move } = await sessionWith("x = 5, y = 1, rule = B3/S23:T8,4\n5o!");
  await expect(move(select([1, 5]), [TURN])).rejects.toThrow("would not fit");
});

test("a new selection of the same box takes what the last one put down", async () => {
  const { session, select, move } = await sessionWith("x = 2, y = 1\n2o!");
  const there = await move(select([1, 1]), [RIGHT]);
  await move({ ...there, lift: 2 }, [RIGHT]);
  expect((await session.status()).population).toBe(1n);
});

test("across the edge of a torus, a selection is copied in one piece and lifted again after time has passed", async () => {
  const { session, cells, select, move } = await sessionWith("x = 2, y = 2, rule = B3/S23:T8,8\n2o$2o!");
  const [before, block] = [await cells(), select([2, 2])];
  const across = await move(block, [{ by: [4n, 4n] }]);
  const sides = async (joined) => unpack(await session.pack(across, joined)).pattern.bounds.shape;
  expect([await sides(true), await sides(false)]).toEqual([
    [2n, 2n],
    [8n, 8n],
  ]);
  await session.step();
  await session.idle();
  await move(across, [{ by: [-4n, -4n] }]);
  expect(await cells()).toEqual(before);
});

test("a selection far larger than an edit can be copied", async () => {
  const { session } = await sessionWith({ pattern: "gosper-glider-gun" });
  await session.goTo(10n ** 9n);
  await session.idle();
  const { pattern } = unpack(await session.pack(await session.bounds(), true));
  expect(pattern.population).toBe((await session.status()).population);
});

test("floating cells are copied and cleared without those that they cover", async () => {
  const { session, cells, select, move } = await sessionWith("x = 6, y = 1\nobob2o!");
  const there = await move(select([1, 3]), [RIGHT, RIGHT, RIGHT]);
  expect([...unpack(await session.pack(there, true)).pattern.toBoard().data]).toEqual([1, 0, 1]);
  await session.clearSelection(there);
  expect(await cells()).toEqual([boxOf([1, 2], select([1, 2], [0n, 4n]).origin), [1, 1]]);
  await session.clearSelection(there);
  expect(await session.bounds()).toBe(null);
});

test.each(["", ":T8,4"])("pasted cells float from the start, and are one step to undo, on B3/S23%s", async (grid) => {
  const { session, cells, select, move } = await sessionWith(`x = 3, y = 1, rule = B3/S23${grid}\n3o!`);
  const [before, clip] = [await cells(), { shape: [1, 3], data: Uint8Array.of(1, 0, 1) }];
  const paste = () => session.pasteFloating({ origin: select([1, 3], [0n, grid ? 9n : 1n]).origin, clip }, 1);
  await paste();
  await session.undo();
  expect(await cells()).toEqual(before);
  await move(await paste(), [{ by: [1n, 0n] }]);
  expect((await cells())[1]).toEqual([1, 1, 1, 0, 0, 1, 0, 1]);
});
