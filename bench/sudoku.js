// Times polylife-sudoku against qqwing on the same puzzles, whole process, and checks that their answers agree.
//
//   node bench/sudoku.js [FILE]
//
// FILE holds 9x9 puzzles that have one solution each. Without it, expert puzzles are generated.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const COUNT = 5000;
const RUNS = 5;
const POLYLIFE = [process.execPath, fileURLToPath(new URL("../dist/polylife-sudoku.cjs", import.meta.url))];

function run([program, ...args], input) {
  const begun = performance.now();
  const { error, status, stdout, stderr } = spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (error || status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return { seconds: (performance.now() - begun) / 1000, lines: stdout.trim().split("\n") };
}

const [file] = process.argv.slice(2);
const puzzles = file
  ? run([...POLYLIFE, "solve", file, "--json"]).lines.map((line) => JSON.parse(line).puzzle)
  : run([...POLYLIFE, "generate", "--difficulty", "expert", "--count", String(COUNT), "--seed", "1"]).lines;
const input = `${puzzles.join("\n")}\n`;

// polylife-sudoku always proves that a solution is the only one. qqwing does so only when told to count.
const contenders = [
  { name: "polylife-sudoku solve", command: [...POLYLIFE, "solve"], times: [] },
  { name: "qqwing --solve", command: ["qqwing", "--solve", "--one-line"], times: [] },
  {
    name: "qqwing --solve --count-solutions",
    command: ["qqwing", "--solve", "--one-line", "--count-solutions"],
    times: [],
  },
];
let expected;
// They take turns, so that a slow spell of the machine falls on all of them.
for (let round = 0; round < RUNS; round++) {
  for (const { name, command, times } of contenders) {
    const { seconds, lines } = run(command, input);
    const solutions = lines.filter((line) => /^\d{81}$/.test(line));
    expected ??= solutions.join();
    if (solutions.length !== puzzles.length) throw new Error(`${name} did not find one solution for each puzzle`);
    if (solutions.join() !== expected) throw new Error(`${name} gave other solutions`);
    times.push(seconds);
  }
}

const median = ({ times }) => times.toSorted((a, b) => a - b)[Math.floor(RUNS / 2)];
console.log(`${puzzles.length} puzzles, median of ${RUNS} runs; all answers agree`);
for (const contender of contenders) {
  const ratio = median(contender) / median(contenders[0]);
  console.log(`${contender.name.padEnd(34)} ${median(contender).toFixed(3)} s  ${ratio.toFixed(1)}x`);
}
