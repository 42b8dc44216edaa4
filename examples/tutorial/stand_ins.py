"""A shop and a scripted model for docs/tutorial.md, so that the tutorial needs no account and no key."""

import json
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]

refunded_orders: list[int] = []


def refund(arguments: Json) -> Json:
    """The tool. Runwire POSTs the model's arguments, and gives the model the response's body."""
    refunded_orders.append(arguments["order"])
    return {"refunded": arguments["order"]}


def complete_chat(request: Json) -> Json:
    """The model, in OpenAI's Chat Completions protocol. It asks to refund any number that the user names."""
    messages = request["messages"]
    latest = messages[-1]
    number = re.search(r"\d+", str(latest["content"]))
    message: Json = {"role": "assistant"}
    if latest["role"] == "tool":
        message["content"] = f"The tool said: {latest['content']}"
    elif number:
        function = {"name": "refund", "arguments": json.dumps({"order": int(number[0])})}
        message["tool_calls"] = [{"id": f"call_{len(messages)}", "type": "function", "function": function}]
    else:
        message["content"] = "Which order should I refund?"
    finish_reason = "tool_calls" if "tool_calls" in message else "stop"
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path == "/refunds":
            self.answer(refunded_orders)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/refunds":
            self.answer(refund(request))
        elif self.path == "/v1/chat/completions":
            self.answer(complete_chat(request))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def answer(self, value: object) -> None:
        body = json.dumps(value).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def main() -> None:
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 9000
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"The shop and the scripted model are at http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
