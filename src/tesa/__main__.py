"""`python -m tesa`."""

from tesa.cli import main

if __name__ == "__main__":
    main(prog_name="tesa")
