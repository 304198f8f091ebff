import type { Layout } from "../layout.js";
import { Position } from "../position.js";
import { type Cells, layoutOf } from "../puzzle.js";

/** What the player has in a cell. */
export interface Square {
  readonly cell: number;
  readonly value: number;
  /** Pencil marks, as bits. */
  readonly marks: number;
  /** Digits that hints have struck out, as bits. Later hints build on these, as they cannot on the player's marks. */
  readonly ruledOut: number;
}

/** The new content of the cells that one action changed. */
export type Move = readonly Square[];

/** A puzzle being solved by hand. The squares are always the puzzle with the moves played on it. */
export class Game {
  readonly layout: Layout;
  readonly puzzle: Cells;
  readonly solution: Cells;
  readonly squares: Square[];
  readonly moves: Move[] = [];
  /** Moves taken back, the next to redo last. */
  readonly undone: Move[] = [];
  /** For each move, the squares that it replaced. */
  readonly #replaced: Move[] = [];

  constructor(puzzle: Cells, solution: Cells) {
    this.layout = layoutOf(puzzle);
    this.puzzle = puzzle;
    this.solution = solution;
    this.squares = Array.from(puzzle, (value, cell) => ({ cell, value, marks: 0, ruledOut: 0 }));
  }

  get values(): Cells {
    return Uint8Array.from(this.squares, (square) => square.value);
  }

  get solved(): boolean {
    return this.squares.every(({ cell, value }) => value === this.solution[cell]);
  }

  /** Plays a move, less whatever in it would change nothing or touch a clue. */
  play(move: Move): void {
    const changes = move.filter(({ cell, value, marks, ruledOut }) => {
      const old = this.squares[cell];
      return this.puzzle[cell] === 0 && (value !== old.value || marks !== old.marks || ruledOut !== old.ruledOut);
    });
    if (changes.length === 0) return;
    this.undone.length = 0;
    this.#record(changes);
  }

  /** Returns the move taken back, if there was one. */
  undo(): Move | undefined {
    const move = this.moves.pop();
    if (move) this.undone.push(move);
    this.#write(this.#replaced.pop() ?? []);
    return move;
  }

  redo(): Move | undefined {
    const move = this.undone.pop();
    if (move) this.#record(move);
    return move;
  }

  /** The move that writes a value, and rubs out its marks in the cells that see it. */
  entering(cell: number, value: number): Move {
    const peers = this.layout.peersOf(cell).map((peer) => this.squares[peer]);
    const rubbed = peers.map((peer) => ({ ...peer, marks: peer.marks & ~(1 << (value - 1)) }));
    return [{ ...this.squares[cell], value }, ...rubbed];
  }

  /** The move that clears a cell's value, or its marks if it has no value. */
  erasing(cell: number): Move {
    const square = this.squares[cell];
    return [square.value === 0 ? { ...square, marks: 0 } : { ...square, value: 0 }];
  }

  togglingMark(cell: number, value: number): Move {
    const square = this.squares[cell];
    return [{ ...square, marks: square.marks ^ (1 << (value - 1)) }];
  }

  /** The move that pencils every candidate into every blank. */
  markingAll(): Move {
    const blanks = this.squares.filter((square) => square.value === 0);
    return blanks.map((square) => ({ ...square, marks: this.candidates(square.cell) }));
  }

  /** The digits of a blank that clash with nothing and that no hint has struck out, as bits. */
  candidates(cell: number): number {
    // A blank's value of 0 shifts out of the bits altogether.
    const seen = this.layout.peersOf(cell).reduce((bits, peer) => bits | ((1 << this.squares[peer].value) >> 1), 0);
    return this.layout.everyDigit & ~seen & ~this.squares[cell].ruledOut;
  }

  /** What is known, for a game without mistakes. */
  position(): Position {
    const position = Position.of(this.values);
    for (const { cell, ruledOut } of this.squares) {
      const untrue = ruledOut & ~(1 << (this.solution[cell] - 1));
      for (const candidate of position.candidates(cell, untrue)) position.eliminate(candidate);
    }
    return position;
  }

  #record(move: Move): void {
    this.moves.push(move);
    this.#replaced.push(move.map(({ cell }) => this.squares[cell]));
    this.#write(move);
  }

  #write(squares: Move): void {
    for (const square of squares) this.squares[square.cell] = square;
  }
}
