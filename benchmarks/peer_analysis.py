"""What a scikit-learn user would run in place of `fsel analyze`: terms, and figures from 5 folds.

python benchmarks/peer_analysis.py TICKETS.csv
"""

import csv
import sys
from pathlib import Path

import numpy as np
import peers
from sklearn.feature_selection import chi2
from sklearn.metrics import classification_report, f1_score
from sklearn.model_selection import cross_val_predict

with Path(sys.argv[1]).open(encoding="utf-8") as file:
    texts, labels = zip(*((row["text"], row["label"]) for row in csv.DictReader(file)), strict=True)
vectorizer = peers.create_vectorizer(binary=True, stop_words="english")
counts = vectorizer.fit_transform(texts)
for label in sorted(set(labels)):
    best = np.argsort(-chi2(counts, np.array(labels) == label)[0])[:10]
    print(label, *vectorizer.get_feature_names_out()[best])
pipeline = peers.create_ngram_pipeline()
predictions = cross_val_predict(pipeline, texts, np.array(labels), cv=5)
pipeline.fit(texts, labels)
print(classification_report(labels, predictions))
print(f"Macro-F1 {100 * f1_score(labels, predictions, average='macro'):.1f}")
