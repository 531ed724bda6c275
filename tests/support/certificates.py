"""Certificates for the tests' own servers."""

import subprocess

from tests.support.needs import need


def self_signed(folder, name):
    """Write ``server.crt`` and ``server.key`` for ``DNS:host`` or ``IP:address``."""
    command = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
        f" -addext subjectAltName={name} -keyout server.key -out server.crt"
    )
    subprocess.run([need("openssl"), *command.split()], cwd=folder, check=True, capture_output=True)
    return folder / "server.crt"
