"""The one family of errors that the rules raise."""


class InputError(ValueError):
    """A value that cannot be right, with the key that it was given under.

    An action that the rules forbid is no error: see `Plan.refusals`.
    """

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key = key
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.key}: {self.problem}" if self.key else self.problem

    def under(self, parent: str) -> "InputError":
        """The same error, as seen from the object that holds this one."""
        return InputError(".".join(filter(None, (parent, self.key))), self.problem)
