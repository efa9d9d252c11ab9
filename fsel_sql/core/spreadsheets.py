"""Keep users' text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

FORMULA = re.compile(r"(?![-+]?\d+(\.\d+)?\Z)\s*[-+=@]|[\t\r]")  # a signed number is harmless


def escape_formula(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text
