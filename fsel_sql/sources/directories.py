"""Read one document a file, labelled by its directory."""

import re
from collections.abc import Iterator

from fsel_sql.sources.columns import find_split
from fsel_sql.sources.context import ReadContext, Record, Relation
from fsel_sql.sources.encoding import check_decoding, detect_encoding, get_unicode_encoding
from fsel_sql.sources.files import File, describe_skipped
from fsel_sql.sources.html import extract_page_text

HTML_SUFFIXES = {".html", ".htm", ".xhtml"}
HTML_START = re.compile(r"(?:[\w-]+[:/].*\n)*\s*<(?:!doctype html|html|head|title)\b", re.I)
UNLABELLED_DIRECTORY = re.compile(r"unsup|unlabell?ed", re.I)
BINARY_SIGNATURE = re.compile(
    rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8[79]a|PK\x03\x04|\xd0\xcf\x11\xe0|PAR1|.{8}DUCK..\0", re.S
)


def read_documents(files: list[File], context: ReadContext) -> Relation:
    requested = context.options.encoding
    # Files are often too short to detect their encoding one by one.
    contents = (data for data in map(File.read, files) if not BINARY_SIGNATURE.match(data))
    legacy_contents = (data for data in contents if data[:2] not in (b"\xff\xfe", b"\xfe\xff"))
    shared_encoding = detect_encoding(legacy_contents, requested, context.notes)
    subdirectories = {file.name.parent for file in files if file.name.parent.name}
    splits = {directory.parts[0]: find_split(directory.parts[0]) for directory in subdirectories}
    has_splits = all(splits.values()) and bool({"train", "test"} & {*splits.values()})
    parents = {parent for directory in subdirectories for parent in directory.parents}

    def read_records() -> Iterator[Record]:
        skipped = []
        for file in files:
            directories = list(file.name.parts[:-1])
            is_side_file = has_splits and len(directories) < 2 and file.name.parent in parents
            if is_side_file or BINARY_SIGNATURE.match(data := file.read()):
                skipped.append(file)
                continue
            encoding = (not requested and get_unicode_encoding(data)) or shared_encoding
            context.notes += check_decoding([data], encoding)
            text = data.decode(encoding, errors="replace")
            is_html = file.suffix in HTML_SUFFIXES or HTML_START.match(text)
            record = {"id": file.name.as_posix()}
            record["text"] = extract_page_text(text) if is_html else text
            if has_splits:
                record |= context.mark_split(splits[directories.pop(0)])
            if directories and not UNLABELLED_DIRECTORY.fullmatch(directories[0]):
                record["label"] = directories[0]
            yield record
        context.notes += describe_skipped(skipped)

    return context.spool_records(read_records(), ["id", "text"])
