"""A real Spark cluster on 127.0.0.1 and a real PostgreSQL on a Unix socket, for one test run."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest
from pyspark import SparkContext
from pyspark.sql import SparkSession


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    directory = tmp_path_factory.mktemp("spark")
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    session = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.sql.warehouse.dir", str(directory))
        # Code generation costs more time than it saves on small inputs.
        .config("spark.sql.codegen.wholeStage", "false")
        .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1")
        .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
        .getOrCreate()
    )
    yield session
    jvm = SparkContext._gateway.proc
    session.stop()
    jvm.stdin.close()  # the JVM exits when its stdin closes
    jvm.wait(30)


@pytest.fixture(scope="session")
def postgres():
    """A psycopg connection; its `psql(script)` runs a script in the script's directory."""
    initdb_paths = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [
        shutil.which("initdb")
    ]
    assert initdb_paths[-1], "These tests need PostgreSQL: apt-get install postgresql"
    bin_directory = Path(initdb_paths[-1]).parent
    user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
    with tempfile.TemporaryDirectory() as directory:
        if user:
            shutil.chown(directory, user)

        def run_program(program, *arguments):
            command = [bin_directory / program, "-D", f"{directory}/data", *arguments]
            subprocess.run(command, user=user, cwd=directory, check=True, stdout=subprocess.DEVNULL)

        run_program(
            "initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )
        options = f"-c listen_addresses='' -k {directory} -c fsync=off"
        run_program("pg_ctl", "-w", "-l", f"{directory}/log", "-o", options, "start")
        try:
            connection_string = f"host={directory} user=postgres"
            with psycopg.connect(connection_string, autocommit=True) as connection:
                connection.psql = lambda script: subprocess.run(
                    [
                        bin_directory / "psql",
                        "-Xq",
                        "-v",
                        "ON_ERROR_STOP=1",
                        "-f",
                        script.name,
                        connection_string,
                    ],
                    cwd=script.parent,
                    check=True,
                )
                yield connection
        finally:
            run_program("pg_ctl", "-w", "-m", "immediate", "stop")
