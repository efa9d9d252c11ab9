"""Show a published copy in Apache Superset, on this machine only. Ctrl-C stops it.

The first run installs Superset into a separate virtual environment. Each run imports the dashboard
in this directory with a new secret key and password; edits made in Superset are discarded.
"""

import argparse
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

EXAMPLE_DIRECTORY = Path(__file__).parent
HOST = "127.0.0.1"
USER = "admin"
# Superset 6.1 requires pandas<2.2, which has no wheels for Python 3.13 or later.
PYTHON_VERSIONS = ("3.12", "3.11", "3.10")
DEFAULT_ENVIRONMENT = Path(
    os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "fsel-superset"
)


def is_supported_python(executable: str | Path) -> bool:
    """Run `executable`, because a version manager's shim can exist without its interpreter."""
    script = "import sys; print(*sys.version_info[:2], sep='.')"
    try:
        process = subprocess.run([executable, "-c", script], capture_output=True, text=True)
    except OSError:
        return False
    return process.stdout.strip() in PYTHON_VERSIONS


def find_python() -> str:
    """Return the newest interpreter on PATH that Superset supports."""
    commands = [f"python{version}" for version in PYTHON_VERSIONS]
    return next(filter(is_supported_python, commands), None) or sys.exit(
        f"Superset 6.1 requires one of {', '.join(commands)}. Install one and add it to PATH."
    )


def install_superset(environment: Path) -> Path:
    """Install requirements.txt into `environment` if necessary; return its `superset` command."""
    requirements_path = EXAMPLE_DIRECTORY / "requirements.txt"
    requirements, marker_path = requirements_path.read_text(), environment / "requirements.txt"
    python = environment / "bin/python"
    if python.exists(follow_symlinks=False) and not is_supported_python(python):
        sys.exit(
            f"{python} is not Python {' or '.join(PYTHON_VERSIONS)}. "
            f"Delete {environment}, or pass another --environment."
        )
    if not marker_path.exists() or marker_path.read_text() != requirements:
        base_python = python if python.exists() else find_python()
        print(f"Installing Superset into {environment}.", file=sys.stderr)
        for command in (
            [base_python, "-m", "venv", environment],
            [
                python,
                "-I",
                "-m",
                "pip",
                "install",
                "-q",
                "--prefer-binary",
                "-r",
                requirements_path,
            ],
        ):
            if exit_code := subprocess.run(command).returncode:
                sys.exit(f"Installing Superset failed with exit code {exit_code}.")
        marker_path.write_text(requirements)
    return environment / "bin/superset"


def write_dashboard_archive(published_path: Path, archive: Path) -> Path:
    """Zip the dashboard as Superset exports one, pointed at the published file."""
    uri = json.dumps(f"duckdb:///{published_path.resolve()}", ensure_ascii=False)
    with zipfile.ZipFile(archive, "w") as zip_file:
        for file in (EXAMPLE_DIRECTORY / "dashboard").rglob("*.yaml"):
            text = file.read_text("utf-8").replace("duckdb:////path/to/published.duckdb", uri)
            zip_file.writestr(file.relative_to(EXAMPLE_DIRECTORY).as_posix(), text)
    return archive


def find_free_port(port: int) -> int:
    """Return `port` if it is free, or any free port if `port` is 0."""
    try:
        with socket.create_server((HOST, port)) as listener:
            return int(listener.getsockname()[1])
    except OSError as error:
        sys.exit(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.")


@contextmanager
def serve_dashboard(
    published_path: Path, environment: Path, port: int = 0
) -> Iterator[tuple[str, str]]:
    """Yield the dashboard's URL and the password."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # SIGTERM also stops the server
    port, password = find_free_port(port), secrets.token_urlsafe(16)
    superset = install_superset(environment.resolve())
    with TemporaryDirectory(prefix="fsel-superset-") as home, Path(home, "log").open("w") as log:
        # Inherited settings could point this instance at another Superset's database.
        process_environment = {
            n: v for n, v in os.environ.items() if not n.startswith(("SUPERSET", "FLASK"))
        }
        process_environment.pop("PYTHONPATH", None)
        process_environment |= {
            "SUPERSET_HOME": home,
            "SUPERSET_SECRET_KEY": secrets.token_urlsafe(42),
        }

        def start_superset(*arguments: str | Path) -> subprocess.Popen[bytes]:
            # Without a controlling terminal, Superset reads the password from standard input.
            return subprocess.Popen(
                [superset, *arguments],
                env=process_environment,
                cwd=home,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

        def exit_with_log() -> None:
            sys.exit(f"Superset failed:\n{Path(log.name).read_text()[-3000:]}")

        print("Setting up Superset.", file=sys.stderr)
        name_options = [f"--{field}={USER}" for field in ("username", "firstname", "lastname")]
        for step in (
            ["db", "upgrade"],
            ["fab", "create-admin", *name_options, "--email=admin@example.com"],
            ["init"],
            [
                "import-dashboards",
                "-u",
                USER,
                "-p",
                str(write_dashboard_archive(published_path, Path(home, "d.zip"))),
            ],
        ):
            with terminate_on_exit(start_superset(*step)) as process:
                process.communicate(f"{password}\n{password}\n".encode())
            if process.returncode:
                exit_with_log()
        with terminate_on_exit(
            start_superset("run", "--host", HOST, "--port", str(port), "--with-threads")
        ) as server:
            while not is_listening(port):
                if server.poll() is not None:
                    exit_with_log()
                time.sleep(0.5)
            yield f"http://{HOST}:{port}/superset/dashboard/fsel/", password


@contextmanager
def terminate_on_exit(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="a file that `fsel publish` wrote")
    parser.add_argument("--port", type=int, default=8088)
    parser.add_argument(
        "--environment", type=Path, default=DEFAULT_ENVIRONMENT, help="where to install"
    )
    arguments = parser.parse_args()
    if not arguments.published.is_file():
        parser.error(f"File not found: {arguments.published}. Create it with fsel publish.")
    with (
        suppress(KeyboardInterrupt),
        serve_dashboard(arguments.published, arguments.environment, arguments.port) as (
            url,
            password,
        ),
    ):
        print(f"Open {url} as {USER}, with the password {password}", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
