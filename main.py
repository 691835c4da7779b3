"""Start TAG Studio: `python main.py` does what `tagstudio` does."""

from tagstudio.cli import main

if __name__ == "__main__":
    main()
