"""The `grundy` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command line, and exit with its status."""
    # The command hears Ctrl-C itself, and Python must not raise it again afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["grundy", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
