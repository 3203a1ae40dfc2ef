"""The `tesa` command. Each subcommand imports what it needs when it runs, to keep the start quick."""

import click

from tesa.cli import (
    auditing,
    building,
    checking,
    downloading,
    evaluating,
    expanding,
    exporting,
    inspecting,
    relating,
    rewriting,
    serving,
)
from tesa.cli.failures import ReportingGroup


@click.group(cls=ReportingGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tesa", message="tesa %(version)s")
def main() -> None:
    """Learn which terms belong together, and widen search queries with them."""


main.add_command(auditing.audit)
main.add_command(building.adapt)
main.add_command(building.build)
main.add_command(building.index)
main.add_command(checking.check_rules)
main.add_command(downloading.download)
main.add_command(evaluating.evaluate)
main.add_command(expanding.expand)
main.add_command(exporting.export)
main.add_command(inspecting.info)
main.add_command(inspecting.path)
main.add_command(inspecting.related)
main.add_command(relating.relate)
main.add_command(rewriting.rewrite)
main.add_command(serving.serve)
