"""Seeded corpora for the keyword tests. The texts are model-written."""

import random
import re

from conftest import to_tuples

TOPICS = {
    "billing": ["direct debit", "invoice", "invoices", "refund", "refunded", "receipt", "tax"],
    "cards": ["top up", "top-up", "chip", "wallet", "limit", "limits", "contactless"],
    "delivery": ["courier", "parcel", "parcels", "tracking", "depot", "doorstep", "postcode"],
}
FILLERS = re.findall(
    r"\w+",
    "morning evening quick small issue problem question answer support online order week today "
    "simple urgent strange normal recent early late detail note reason change step page thing",
)
FUNCTION_WORDS = ["the", "my", "is", "a", "of", "it", "and", "with", "for", "i"]
FOOTER = "Sent from the mobile feedback form"


def generate_sentence(generator, label, filler_count=4):
    words = generator.sample(TOPICS[label], 2) + generator.sample(FILLERS, filler_count)
    generator.shuffle(words)
    return " ".join(f"{generator.choice(FUNCTION_WORDS)} {word}" for word in words)


def generate_tickets(seed=0, docs_per_class=60):
    generator = random.Random(seed)
    return [
        {
            "id": f"{label}{index}",
            "label": label,
            "text": generate_sentence(generator, label, generator.randint(2, 5)),
        }
        for label in TOPICS
        for index in range(docs_per_class)
    ]


def rewrite_texts(rows, label, template, fifths=2):
    """Return `rows` with `template` applied to `fifths` in five of the texts of `label`."""
    return [
        {**row, "text": template.format(row["text"])}
        if row["label"] == label and index % 5 < fifths
        else row
        for index, row in enumerate(rows)
    ]


def list_keywords(table, label=None):
    return [word for name, word in to_tuples(table, "class", "keyword") if label in (None, name)]
