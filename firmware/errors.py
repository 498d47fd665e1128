"""The one kind of error that the command line shows without a traceback."""


class UserError(Exception):
    """Something that the user can fix. The message is one line that names the cause and the fix."""


class FormError(UserError):
    """Of something that was typed into a page. `field` names where, if it was one field's fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field

    @classmethod
    def of(cls, error: Exception, field: str) -> "FormError":
        """From one of the rules' refusals, which start in lower case and have no full stop."""
        return cls(f"{str(error)[0].upper()}{str(error)[1:]}.", field)


class NotAuthorised(FormError):
    """Whoever asked is not the owner."""
