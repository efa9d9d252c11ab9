"""Convert between strings and arrays of code points."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

type CodePoints = NDArray[np.int32]

CODE_POINT_COUNT = 0x110000
NEWLINE, SPACE = ord("\n"), ord(" ")


def encode_code_points(text: str) -> CodePoints:
    return np.frombuffer(text.encode("utf-32-le"), np.int32)


def decode_code_points(code_points: CodePoints) -> str:
    return str(code_points.data, "utf-32-le")


def join_lines(lines: pa.Array) -> CodePoints:
    """Concatenate `lines`, which contain no newline, with a newline between each two."""
    one_list = pa.ListArray.from_arrays(np.array([0, len(lines)], np.int32), lines)
    return encode_code_points(pc.binary_join(one_list, "\n")[0].as_py())


def split_lines(code_points: CodePoints) -> pa.Array:
    """Invert `join_lines`."""
    return pc.split_pattern(pa.array([decode_code_points(code_points)], pa.string()), "\n").values
