from commands.cli.main import swiss

swiss(prog_name="swiss")
