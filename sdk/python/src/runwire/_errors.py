"""What the package raises. A server that cannot be reached raises `httpx.TransportError`."""

import httpx


class ApiError(Exception):
    """An answer that is not a success. `code` is None if it is not Runwire's own, such as a proxy's."""

    def __init__(self, response: httpx.Response) -> None:
        super().__init__(response)
        self.response = response
        self.status = response.status_code
        self.code: str | None
        self.message: str
        try:
            error = response.json()["error"]
            self.code, self.message = error["code"], error["message"]
        except (ValueError, KeyError, TypeError):
            self.code, self.message = None, response.reason_phrase

    def __str__(self) -> str:
        return f"{self.status} {self.code or 'error'}: {self.message}"


class VerificationError(Exception):
    """A request that Runwire did not sign as it is, or signed too long ago."""
