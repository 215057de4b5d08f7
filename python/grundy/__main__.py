"""The `grundy` command."""

import signal
import sys

from grundy._native import command


def main() -> int:
    # The command handles Ctrl-C itself, and would also call any handler that it finds.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # With `-m grundy`, a module in the current folder could stand in for this package.
    restart = (
        f"import sys; sys.path[:] = {sys.path!a}; "
        "from grundy.__main__ import main; sys.exit(main())"
    )
    return command(["grundy", *sys.argv[1:]], [sys.executable, "-c", restart])


if __name__ == "__main__":
    sys.exit(main())
