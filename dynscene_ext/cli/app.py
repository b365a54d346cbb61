"""The commands of `dynscene`. Each imports what it needs, so that `--help` stays quick."""

import typer

from dynscene_ext.cli import (
    agent,
    assets,
    commands,
    doctor,
    episodes,
    export,
    importing,
    learning,
    parse,
    report,
    verify,
)

app = typer.Typer(
    help="Turn a typed instruction into physics-verified robot episodes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    episodes.generate,
    episodes.augment,
    parse.parse,
    episodes.inspect,
    verify.verify,
    export.export,
    report.picture,
    report.report,
    learning.demos,
    learning.train,
    learning.evaluate,
    learning.compare_grasps,
    commands.commands,
    commands.command_model,
    doctor.doctor,
):
    app.command()(command)
app.command("import")(importing.import_)
app.add_typer(agent.app, name="agent", no_args_is_help=True)
app.add_typer(assets.app, name="assets", no_args_is_help=True)
