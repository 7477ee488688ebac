"""What a guard raises. The class says whose fault it is."""


class GuardError(Exception):
    """A guard stopped a call."""


class CallerError(GuardError):
    """The proof does not cover the call. The function has not run."""


class ArgumentTypeError(CallerError, TypeError):
    """An argument, or something that it holds, does not have exactly its annotated type."""


class PreconditionError(CallerError):
    """A precondition or a class invariant does not hold."""


class CalleeError(GuardError):
    """The function broke its contract, so an axiom is false or axbuild is wrong."""


class NotProvedError(GuardError, AttributeError):
    """The name has no guard."""


class IntegrityError(GuardError, ImportError):
    """A source or a builtin is not the one that the proofs are about."""
