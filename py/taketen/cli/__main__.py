"""Lets `python -m taketen.cli` stand for `taketen`."""

import sys

from taketen.cli import main

sys.exit(main())
