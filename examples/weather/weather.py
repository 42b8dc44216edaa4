"""An HTTP tool: Runwire POSTs the model's arguments as JSON, and the response body is the result."""

import json
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Sample data, so that the example needs no account and no network.
WEATHER: dict[str, tuple[int, str]] = {
    "cairo": (31, "sunny"),
    "lima": (19, "overcast"),
    "oslo": (-4, "snow"),
    "tokyo": (12, "light rain"),
}


def look_up(city: str) -> tuple[HTTPStatus, dict[str, object]]:
    weather = WEATHER.get(city.strip().casefold())
    if weather is None:
        # The model sees an error's body too, so say what would work.
        return HTTPStatus.NOT_FOUND, {"error": f"no data for {city}", "cities": sorted(WEATHER)}
    celsius, sky = weather
    return HTTPStatus.OK, {"city": city, "celsius": celsius, "sky": sky}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        try:
            arguments = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
            status, answer = look_up(str(arguments["city"]))
        except (ValueError, KeyError, TypeError):
            status, answer = HTTPStatus.BAD_REQUEST, {"error": 'send JSON such as {"city": "Oslo"}'}
        body = json.dumps(answer, ensure_ascii=False).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def main() -> None:
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 9000
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"The weather tool is at http://127.0.0.1:{server.server_port}/weather", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
