"""What the tests share. The fixtures built on these are in tests/conftest.py."""
