"""The entry point of `python -m mtfeat`."""

from mtfeat.cli import main

if __name__ == "__main__":
    main()
