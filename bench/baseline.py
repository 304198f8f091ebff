"""Life of radius 1 on a torus, as a careful NumPy user writes it: bytes, and one sum for each axis.

python3 baseline.py BOARD.npy STEPS A B C D [RESULT.npy] prints the final population. With RESULT.npy,
it fails unless that file holds the same cells.
"""
import sys

import numpy as np

board = np.load(sys.argv[1]).astype(bool)
steps, fewest_to_stay, most_to_stay, fewest_to_start, most_to_start = map(int, sys.argv[2:7])
for _ in range(steps):
    block = np.pad(board.view(np.uint8), 1, mode="wrap")
    for axis in range(board.ndim):
        lines = np.moveaxis(block, axis, 0)
        summed = lines[:-2] + lines[1:-1]
        summed += lines[2:]
        block = np.moveaxis(summed, 0, axis)
    stays = (block > fewest_to_stay) & (block <= most_to_stay + 1)
    starts = (block >= fewest_to_start) & (block <= most_to_start)
    board = (board & stays) | (~board & starts)
if sys.argv[7:] and not np.array_equal(board, np.load(sys.argv[7])):
    sys.exit("the cells differ from NumPy's")
print(np.count_nonzero(board))
