import sys

from .gather import main

if __name__ == "__main__":
    sys.exit(main())
