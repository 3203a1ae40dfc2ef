"""The built-in English vocabulary of everyday words. README.md in this folder gives its format."""
