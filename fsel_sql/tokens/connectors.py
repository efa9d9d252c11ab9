"""Replace by spaces the connectors (' . , + #) that are not part of a run."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fsel_sql.tokens.code_points import SPACE
from fsel_sql.tokens.rules import ConnectorContext, TokenRules

BLOCK_BYTES = 1 << 19  # keeps the intermediate arrays in the CPU cache


def blank_connectors(data: NDArray[np.uint8], rules: TokenRules) -> None:
    """Modify `data` in place. It is lower-case UTF-8 that ends with a space."""
    if not rules.connectors:
        return
    lowest, highest = ord(min(rules.connectors)), ord(max(rules.connectors))
    for start in range(0, len(data), BLOCK_BYTES):
        block = data[start : start + BLOCK_BYTES]
        candidates = np.flatnonzero(block - np.uint8(lowest) <= highest - lowest) + start
        candidate_bytes = data.take(candidates)
        for connector, contexts in rules.connectors.items():
            positions = candidates.compress(candidate_bytes == ord(connector))
            if len(positions):
                matches = [_filter_by_context(data, positions, context) for context in contexts]
                data[positions] = SPACE
                data[np.concatenate(matches)] = ord(connector)


def _filter_by_context(
    data: NDArray[np.uint8], positions: NDArray[np.intp], context: ConnectorContext
) -> NDArray[np.intp]:
    for offset, is_member in _build_lookup_tables(context):
        positions = positions.compress(is_member.take(data.take(positions + offset, mode="wrap")))
    return positions


@cache
def _build_lookup_tables(context: ConnectorContext) -> list[tuple[int, NDArray[np.bool_]]]:
    """Return each character class of `context` as its offset and a membership table by byte."""
    before, after = (re.findall(r"\[.+?\]", side) for side in (context.before, context.after))
    return [
        (offset, np.array([bool(pattern.match(chr(byte))) for byte in range(256)]))
        for offset, pattern in (
            *enumerate(map(re.compile, before), -len(before)),
            *enumerate(map(re.compile, after), 1),
        )
    ]
