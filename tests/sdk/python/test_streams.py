"""A run as an iterator of events."""

import signal
import threading

import httpx
import pytest
from runwire import ApiError


def test_the_text_grows_and_the_thread_goes_on(client, model):
    model.says("It ", "snows\u2028☃")
    run = client.run(input="Oslo?")
    assert [run.text for event in run if event["kind"] == "llm_stream_chunk"][-1] == "It snows\u2028☃"
    assert list(run) == []

    model.says("Rain")
    assert client.run(input="Bergen?", thread_id=run.thread_id).wait()["output"] == "Rain"
    assert [it["content"] for it in client.messages(run.thread_id, limit=3)] == [
        "Oslo?",
        "It snows\u2028☃",
        "Bergen?",
        "Rain",
    ]


def test_a_run_is_read_whole_though_its_server_is_killed(client, server, model):
    never = threading.Event()
    model.says("Once there ", never)
    model.says("Once upon a time")
    restart = threading.Thread(target=server.start)
    run = client.run(input="A story")
    seqs, texts = [], []
    for event in run:
        seqs.append(event["seq"])
        if event["kind"] in ("llm_stream_chunk", "llm_retry"):
            texts.append(run.text)
        if texts == ["Once there "] and not never.is_set():
            server.end(signal.SIGKILL)
            never.set()
            restart.start()
    restart.join()
    assert texts == ["Once there ", "", "Once upon a time"]
    assert seqs == list(range(1, len(seqs) + 1))
    assert event["status"] == "completed"


def test_a_silent_connection_is_replaced(connect, model):
    reconnected = threading.Event()

    def watch(request):
        if request.url.params.get("after", "0") != "0":
            reconnected.set()

    model.says("Wait", reconnected, " for it")
    run = connect(watch, timeout_secs=0.5).run(input="Hi")
    run.wait()
    assert (reconnected.is_set(), run.text) == (True, "Wait for it")


def test_a_reader_gives_up_and_can_go_on_later(connect, model):
    is_down = True

    def refuse(request):
        if is_down and request.url.path.endswith("/events"):
            raise httpx.ConnectError("refused")

    model.says("Hello")
    run = connect(refuse, reconnect_secs=0.3).run(input="Hi")
    with pytest.raises(httpx.ConnectError):
        list(run)
    is_down = False
    assert (run.wait()["status"], run.text) == ("completed", "Hello")


def test_a_run_is_followed_from_a_cursor(client, model):
    model.says("Hello")
    run = client.run(input="Hi")
    events = list(run)
    assert list(client.follow(run.id, after=2)) == events[2:]
    assert list(client.follow(run.id, after=run.cursor)) == []


def test_a_cancel_ends_the_stream(client, model):
    never = threading.Event()
    model.says("Once ", never)
    run = client.run(input="A story")
    for event in run:
        if event["kind"] == "llm_stream_chunk":
            run.cancel()
    never.set()
    assert (event["status"], run.text) == ("cancelled", "Once ")


def test_a_deleted_run_raises(client, model):
    model.says("Hello")
    run = client.run(input="Hi")
    run.wait()
    reader = client.follow(run.id)
    assert client.request("DELETE", f"/v1/threads/{run.thread_id}") is None
    with pytest.raises(ApiError, match="404 not_found"):
        list(reader)


def test_unknown_kinds_and_fields_pass_through(connect, model):
    def as_a_later_release(request):
        if request.url.path.endswith("/events"):
            text = httpx.get(request.url, headers=request.headers).text
            text = text.replace('"kind":"iteration_start"', '"kind":"dream","of":"sheep"')
            return httpx.Response(200, headers={"Content-Type": "text/event-stream"}, text=text)

    model.says("Hello")
    run = connect(as_a_later_release).run(input="Hi")
    assert [event["of"] for event in run if event["kind"] == "dream"] == ["sheep"]
    assert run.text == "Hello"
