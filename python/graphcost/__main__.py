"""`python -m graphcost` is the `graphcost` command."""

from ._command import main

main()
