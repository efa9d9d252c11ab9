"""The fsel command."""

import io
import logging
import os
import sys
from contextlib import ExitStack

import click

from fsel_sql.cli import analyze, documents, macros, models, sharing, terms
from fsel_sql.cli.output import print_note
from fsel_sql.core.errors import Error, is_command_line
from fsel_sql.db.database import log


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="fsel-sql")
def fsel() -> None:
    """Find the terms that tell classes of text apart, and train a classifier you can read.

    Start with: fsel analyze tickets.csv
    """


for module in (analyze, documents, terms, models, sharing, macros):
    for command in vars(module).values():
        if isinstance(command, click.Command):
            fsel.add_command(command)


class NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_note(record.getMessage())


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # a pipe would get the locale's encoding
            stream.reconfigure(encoding="utf-8", errors="replace")
    with is_command_line.set(True), ExitStack() as stack:
        log.addHandler(handler := NoteHandler(logging.WARNING))
        stack.callback(log.removeHandler, handler)
        sys.exit(_run_command())


def _run_command() -> int:
    """Return the exit status. A user's mistake is a line or two on standard error."""
    try:
        return int(fsel(standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        print_note(f"fsel: {error.format_message()}")
        return 2
    except Error as error:
        print_note(f"fsel: {error}")
        return 1
    except click.Abort:
        print_note("fsel: Interrupted. The database is as it was after the last finished step.")
        return 130
    except OSError as error:
        print_note(f"fsel: {error}")
        os.close(sys.stdout.fileno())  # or Python would try the failed write again on exit
        return 1
