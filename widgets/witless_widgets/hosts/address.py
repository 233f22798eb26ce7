"""Chooses the address on which a server listens."""

import os
import socket
from dataclasses import dataclass

from witless import WitlessError
from witless.errors import shown


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    opens_browser: bool

    @classmethod
    def first_free(cls, host: str, port: int | None, usual: int, opens_browser: bool) -> "Address":
        """Use `port` if it is free. Without one, use the first free port from `usual` upwards."""
        cause = ""
        for candidate in range(usual, usual + 20) if port is None else [port]:
            with socket.socket(cls(host, 0, False).family) as probe:
                if os.name == "posix":
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                try:
                    probe.bind((host, candidate))
                except (OSError, TypeError) as error:
                    cause = f"port {candidate} of {shown(host)}: {getattr(error, 'strerror', error)}"
                    continue
                return cls(host, probe.getsockname()[1], opens_browser)
        raise WitlessError(f"Cannot listen on {cause}. Choose another with --port or --host.")

    @property
    def family(self) -> socket.AddressFamily:
        return socket.AF_INET6 if ":" in self.host else socket.AF_INET

    @property
    def url(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"
