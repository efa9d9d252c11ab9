"""Paths for Spark, which writes to a literal path but reads from a Hadoop glob."""

import re


def escape_hadoop_glob(path: str) -> str:
    return re.sub(r"[\\\[\]{}*?]", r"\\\g<0>", path)
