"""The options of `fsel load` and `fsel relabel` that name files or repeat."""

from command_line import fetch_json_rows, run_fsel

LABELS = """SELECT id, split, list(class ORDER BY class) AS classes
    FROM documents JOIN labels USING (doc) GROUP BY ALL ORDER BY id"""


def test_load_with_test_file_and_repeated_label_then_relabel_from_a_file(tmp_path):
    header = "id,text,billing,tech,urgent\n"
    (first := tmp_path / "a.csv").write_text(f"{header}1,late,1,0,1\n2,crash,1,1,0\n")
    (second := tmp_path / "b.csv").write_text(f"{header}3,slow,0,1,0\n")
    (changes := tmp_path / "week=2.csv").write_text("id,label\n2,tech\n")
    database = tmp_path / "a.duckdb"
    run_fsel("load", database, first, "--test", second, "--label", "billing", "--label", "tech")
    run_fsel("relabel", database, changes)
    assert fetch_json_rows("sql", database, LABELS) == [
        ("1", "train", ["billing"]),
        ("2", "train", ["tech"]),
        ("3", "test", ["tech"]),
    ]
