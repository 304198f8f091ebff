"""Life on a NumPy array of any dimension, computed by one polylife process whose frames come through a pipe.

polylife must be on the PATH. Where npm installed it in a project, `npx -c "python3 FILE.py"` sees to that.
"""

import io
import subprocess

import numpy as np


def _counts(low, high):
    return f"{max(low, 0)}-{high}" if max(low, 0) <= high else "none"


class GameOfLife:
    """A live cell stays alive with a to b live neighbors, and a dead one is born with c to d. The board wraps."""

    def __init__(self, board, a=2, b=3, c=3, d=3):
        self._board = np.asarray(board, dtype=bool)
        start = io.BytesIO()
        np.save(start, self._board)
        # polylife waits whenever the pipe is full, so it runs only a little ahead.
        command = f"polylife run - --survive {_counts(a, b)} --birth {_counts(c, d)} --steps 1e15 --array -".split()
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        with self._process.stdin as pipe:
            pipe.write(start.getbuffer())
        if not self._process.stdout.peek(1):
            self.close()
            raise ValueError("polylife refused the board or the rule, and has printed why")
        np.lib.format.read_magic(self._process.stdout)
        np.lib.format.read_array_header_1_0(self._process.stdout)
        self.next_iteration()  # The first frame is the start.

    @property
    def board(self):
        """Read-only, since polylife has run ahead. To change cells, start a new game from a copy."""
        return self._board

    def next_iteration(self):
        """Advances one generation, and returns the new board."""
        board = np.empty(self._board.shape, dtype=bool)
        if self._process.stdout.readinto(board) < board.size:
            raise RuntimeError("polylife has stopped")
        board.flags.writeable = False
        self._board = board
        return board

    def close(self):
        self._process.kill()  # Closing the pipe would not end it while a forked process has the pipe too.
        self._process.stdout.close()
        self._process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


if __name__ == "__main__":
    blinker = np.zeros((5, 5), dtype=bool)
    blinker[2, 1:4] = True
    with GameOfLife(blinker) as game:
        print(game.next_iteration().astype(int))
