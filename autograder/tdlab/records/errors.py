"""The error that reaches users as a message, without a traceback."""


class UserError(Exception):
    """Something that the user can put right. The message names the cause."""


class CannotIsolate(UserError):
    def __str__(self) -> str:
        return (
            f"Student code cannot be isolated on this system: {self.args[0]}. Grade on Linux 5.13 "
            "or later, with Landlock allowed. Or, as root on Linux, pass `--no-sandbox --run-as "
            "nobody`, which keeps student code from whatever that user cannot open. --no-sandbox "
            "alone lets it read and change whatever you can."
        )
