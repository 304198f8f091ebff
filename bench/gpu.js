// The GPU engine on this machine's adapter, beside the usual shader and our own dense engine.
// Rates are of stepping alone, in 10^9 cell updates a second. The usual shader keeps a word a cell, and takes one
// dispatch a generation.
import { AsyncSimulation, HostError, randomBoard } from "../dist/node.js";
import { sized } from "./compare.js";

const MILLISECONDS = sized(2000, 0);

/** Steps twice as far each time until that takes long enough, and gives the last rate. */
async function sampleRate(cells, step) {
  for (let generations = 2; ; generations *= 2) {
    const begun = performance.now();
    await step(generations);
    const milliseconds = performance.now() - begun;
    if (milliseconds >= MILLISECONDS) return (cells * generations) / milliseconds / 1e6;
  }
}

/** The first sample holds the time in which shaders are compiled and tried. */
const rateOf = async (cells, step) => Math.max(await sampleRate(cells, step), await sampleRate(cells, step));

async function ourRate(options) {
  const simulation = await AsyncSimulation.create(options);
  const rate = await rateOf(options.start.data.length, async (generations) => {
    const { stopped } = await simulation.run(generations);
    if (stopped !== "limit") throw new Error("the soup died");
  });
  await simulation.dispose();
  return rate;
}

const usualShader = (side) => `
  @group(0) @binding(0) var<storage, read> now: array<u32>;
  @group(0) @binding(1) var<storage, read_write> next: array<u32>;
  fn cell(x: u32, y: u32) -> u32 { return now[(y % ${side}) * ${side} + x % ${side}]; }
  @compute @workgroup_size(16, 16) fn main(@builtin(global_invocation_id) at: vec3u) {
    let left = at.x + ${side - 1}; let up = at.y + ${side - 1};
    let count = cell(left, up) + cell(at.x, up) + cell(at.x + 1, up) + cell(left, at.y) + cell(at.x + 1, at.y)
      + cell(left, at.y + 1) + cell(at.x, at.y + 1) + cell(at.x + 1, at.y + 1);
    next[at.y * ${side} + at.x] = u32((count | cell(at.x, at.y)) == 3);
  }`;

async function usualRate(side) {
  const { create, globals } = await import("webgpu");
  const { GPUBufferUsage: use, GPUMapMode } = globals;
  const gpu = create([]);
  const device = await (await gpu.requestAdapter({ powerPreference: "high-performance" })).requestDevice();
  const start = randomBoard([side, side], { seed: 1, density: 0.35 });
  const size = 4 * side * side;
  const boards = [0, 1].map(() => device.createBuffer({ size, usage: use.STORAGE | use.COPY_DST | use.COPY_SRC }));
  device.queue.writeBuffer(boards[0], 0, Uint32Array.from(start.data));
  const module = device.createShaderModule({ code: usualShader(side) });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const groups = [boards, boards.toReversed()].map((pair) => {
    const entries = pair.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  });
  const submit = (record) => {
    const encoder = device.createCommandEncoder();
    record(encoder);
    device.queue.submit([encoder.finish()]);
  };
  const step = (generations) => {
    // One pair a submission, since a system resets a device whose work runs for seconds.
    for (let done = 0; done < generations; done += 2) {
      submit((encoder) => {
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        for (const group of groups) {
          pass.setBindGroup(0, group);
          pass.dispatchWorkgroups(side / 16, side / 16);
        }
        pass.end();
      });
    }
    return device.queue.onSubmittedWorkDone();
  };

  await step(2);
  const output = device.createBuffer({ size, usage: use.MAP_READ | use.COPY_DST });
  submit((encoder) => encoder.copyBufferToBuffer(boards[0], 0, output, 0, size));
  await output.mapAsync(GPUMapMode.READ);
  const ours = await AsyncSimulation.create({ start, engine: "gpu" });
  await ours.run(2);
  const { data } = await ours.read();
  await ours.dispose();
  if (new Uint32Array(output.getMappedRange()).some((cell, at) => cell !== data[at])) {
    throw new Error("the usual shader gives other cells");
  }
  const rate = await rateOf(side * side, step);
  device.destroy();
  // Dawn shuts down once nothing refers to it, so it is handed on.
  return { rate, gpu };
}

async function adapterName() {
  try {
    const simulation = await AsyncSimulation.create({ shape: [8, 8], engine: "gpu" });
    const { reason } = simulation.engine;
    await simulation.dispose();
    return reason.replace(/.*?, on /, "");
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    console.log(`Nothing to measure: ${error.message}`);
    return process.exit(0);
  }
}

const adapter = await adapterName();
// A real GPU needs a large board to keep it busy, on which a program that plays one would take minutes.
const isSoftware = /swiftshader|llvmpipe/i.test(adapter);
const [side, edge] = sized(isSoftware ? [2048, 128] : [16_384, 512], [64, 32]);
const WORLDS = [
  ["Life", [side, side], 0.35, "B3/S23"],
  ["Radius 5", [side, side], 0.5, "R5,C0,M1,S34..58,B34..45,NM"],
  ["3-D", [edge, edge, edge], 0.2, "3D4..7/5,6"],
];
const row = (label, ...figures) => console.log(label.padEnd(30) + figures.map((text) => text.padStart(14)).join(""));

console.log(`Adapter: ${adapter}`);
row("10^9 cells a second", "gpu engine", "dense engine", "usual shader");
for (const [name, shape, density, rule] of WORLDS) {
  const start = randomBoard(shape, { seed: 1, density });
  const rates = [await ourRate({ start, rule, engine: "gpu" }), await ourRate({ start, rule, engine: "dense" })];
  // At a word a cell, WebGPU's default limit of 128 MiB a buffer holds no larger board.
  if (name === "Life") rates.push((await usualRate(Math.min(side, 4096))).rate);
  row(`${String(name)}, ${shape.join("x")}`, ...rates.map((rate) => rate.toPrecision(3)));
}
process.exit(0);
