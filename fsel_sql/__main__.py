"""The entry point of the fsel command."""

import atexit
import gc
import sys

lazy from fsel_sql.cli import main


class _PandasBlocker:
    """Arrow and DuckDB import pandas, which takes 0.2 s, to check types that no command uses."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The fsel command does not use pandas.", name=name)


def run() -> None:
    # Collections among the objects of the imports, and at exit, take a tenth of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    sys.meta_path.insert(0, _PandasBlocker())
    try:
        main()
    except KeyboardInterrupt:  # during the imports, before the command can handle it
        print("fsel: Interrupted.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    run()
