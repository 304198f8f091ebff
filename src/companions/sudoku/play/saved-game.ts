// The file of a saved game is stored interface: every later release must read version 1.
import { describeValue, InputError, messageOf } from "../../../base/errors.js";
import { checkInteger } from "../../../base/parse.js";
import { toLine } from "../puzzle.js";
import type { Game, Move } from "./game.js";

const FORMAT = "polylife-sudoku";
const VERSION = 1;
const DAMAGED = "this saved game is damaged";

function listOf(data: unknown, what: string): unknown[] {
  if (Array.isArray(data)) return data;
  throw new InputError(`${DAMAGED}: ${what} must be a list, not ${describeValue(data)}`);
}

/** Each move is a list of squares, and each square is [cell, value, marks, ruledOut]. */
function readMoves(data: unknown, key: string, { layout }: Game): Move[] {
  const most = [layout.area - 1, layout.size, layout.everyDigit, layout.everyDigit];
  function readSquare(square: unknown, what: string): Move[number] {
    const numbers = listOf(square, what);
    if (numbers.length !== most.length) throw new InputError(`${DAMAGED}: ${what} must have ${most.length} numbers`);
    const [cell, value, marks, ruledOut] = numbers.map((number, index) =>
      checkInteger(number, `${DAMAGED}: ${what}[${index}]`, 0, most[index]),
    );
    return { cell, value, marks, ruledOut };
  }
  return listOf(data, key).map((move, turn) =>
    listOf(move, `${key}[${turn}]`).map((square, index) => readSquare(square, `${key}[${turn}][${index}]`)),
  );
}

export function writeGame({ puzzle, moves, undone }: Game): string {
  const pack = (move: Move): number[][] =>
    move.map(({ cell, value, marks, ruledOut }) => [cell, value, marks, ruledOut]);
  const history = { moves: moves.map(pack), undone: undone.map(pack) };
  return `${JSON.stringify({ format: FORMAT, version: VERSION, puzzle: toLine(puzzle), ...history })}\n`;
}

export interface SavedGame {
  readonly puzzle: string;
  /** Plays the saved moves on a new game of that puzzle. */
  replay(game: Game): void;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${DAMAGED}: ${messageOf(error)}`);
  }
}

export function readGame(text: string): SavedGame {
  const { format, version, puzzle, ...history } = Object(parseJson(text)) as Record<string, unknown>;
  if (format !== FORMAT || typeof version !== "number") throw new InputError("this is not a saved game");
  if (version !== VERSION) {
    throw new InputError(`this game was saved in version ${version} of the format; update polylife to resume it`);
  }
  if (typeof puzzle !== "string") throw new InputError(`${DAMAGED}: it has no puzzle`);
  return {
    puzzle,
    replay(game) {
      const [moves, undone] = ["moves", "undone"].map((key) => readMoves(history[key], key, game));
      for (const move of moves) game.play(move);
      const played = game.moves.length;
      for (const move of undone.toReversed()) game.play(move);
      while (game.moves.length > played) game.undo();
    },
  };
}
