"""Failures that the user can act on, as one line and an exit status."""

import os
import sys
from typing import Any, NoReturn

import click

from tesa.cli.output import printable
from tesa.errors import OptionError, TesaError

FAILED = 1
BAD_USAGE = 2
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
BROKEN_PIPE = 141


class ReportingGroup(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OptionError as error:
            _fail(f"{self._spelling(ctx, error.option)}: {error.problem}", BAD_USAGE)
        except TesaError as error:
            _fail(str(error), FAILED)
        except BrokenPipeError:
            # Python flushes stdout as it exits, and would report the pipe again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            _fail("the output was closed early", BROKEN_PIPE)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            _fail(f"{place}{error.strerror or error}", FAILED)
        except KeyboardInterrupt:
            _fail("interrupted", INTERRUPTED)

    def _spelling(self, ctx: click.Context, option: str) -> str:
        """How the command line writes what the API calls `option`."""
        for parameter in self.commands[str(ctx.invoked_subcommand)].params:
            if parameter.name == option:
                is_flag = isinstance(parameter, click.Option)
                return max(parameter.opts, key=len) if is_flag else parameter.human_readable_name
        return option


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"tesa: {printable(message)}", err=True)
    sys.exit(status)
