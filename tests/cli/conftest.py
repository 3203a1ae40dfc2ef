import pytest
from click.testing import CliRunner

from tesa.cli import main


@pytest.fixture
def run():
    """Run a command that must succeed, and give its output."""

    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout

    return run


@pytest.fixture
def fail():
    """Run a command that must fail with one line, and give that line."""

    def fail(*arguments, status=1):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code, result.stdout) == (status, "")
        (line,) = result.stderr.splitlines()
        return line

    return fail
