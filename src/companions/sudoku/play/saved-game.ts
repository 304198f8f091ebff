// The file of a saved game is stored interface: every later release must read version 1.
import { z } from "zod";
import { InputError, messageOf } from "../../../base/errors.js";
import { toLine } from "../puzzle.js";
import type { Game, Move } from "./game.js";

const FORMAT = "polylife-sudoku";
const VERSION = 1;

const HEAD = z.looseObject({ format: z.literal(FORMAT), version: z.number(), puzzle: z.string() });

/** Each move is a list of [cell, value, marks, ruledOut]. */
function movesSchema({ layout }: Game): z.ZodType<Move[]> {
  const upTo = (most: number): z.ZodNumber => z.number().int().min(0).max(most);
  const digits = upTo(layout.everyDigit);
  const square = z
    .tuple([upTo(layout.area - 1), upTo(layout.size), digits, digits])
    .transform(([cell, value, marks, ruledOut]) => ({ cell, value, marks, ruledOut }));
  return z.array(z.array(square));
}

function checked<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`this is not a saved game, or it is damaged: at "${path.join(".")}": ${message}`);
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
    throw new InputError(`this saved game is damaged: ${messageOf(error)}`);
  }
}

export function readGame(text: string): SavedGame {
  const head = checked(HEAD, parseJson(text));
  if (head.version !== VERSION) {
    throw new InputError(`this game was saved in version ${head.version} of the format; update polylife to resume it`);
  }
  return {
    puzzle: head.puzzle,
    replay(game) {
      const { moves, undone } = checked(z.object({ moves: movesSchema(game), undone: movesSchema(game) }), head);
      for (const move of moves) game.play(move);
      const played = game.moves.length;
      for (const move of undone.toReversed()) game.play(move);
      while (game.moves.length > played) game.undo();
    },
  };
}
