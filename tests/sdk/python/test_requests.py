"""Retries, errors and paging."""

import uuid

import httpx
import pytest
from runwire import ApiError


def test_a_start_whose_answers_are_lost_makes_one_run(connect, model):
    faults = iter([httpx.ReadError("lost"), httpx.Response(502)])

    def lose(request):
        if isinstance(fault := next(faults, None), Exception):
            raise fault
        return fault

    model.says("Hello")
    client, tag = connect(lose), {"tag": uuid.uuid4().hex}
    run = client.run(input="Hi", metadata=tag)
    assert run.wait()["output"] == "Hello"
    assert [it["id"] for it in client.runs(metadata=tag)] == [run.id]


def test_a_key_of_your_own_gives_the_same_thread(client):
    key = uuid.uuid4().hex
    assert client.create_thread(idempotency_key=key) == client.create_thread(idempotency_key=key)
    assert client.create_thread()["id"] != client.create_thread()["id"]


@pytest.mark.parametrize(
    ("path", "answer", "code"),
    [
        ("/v1/files", {"status_code": 502, "text": "<html>"}, None),
        ("/v1/threads", {"status_code": 503, "headers": {"Retry-After": "3600"}}, None),
        (
            "/v1/threads",
            {"status_code": 429, "json": {"error": {"code": "queue_full", "message": ""}}},
            "queue_full",
        ),
    ],
)
def test_what_a_retry_would_double_or_not_help_is_sent_once(connect, path, answer, code):
    sent = []
    with pytest.raises(ApiError) as error:
        connect(lambda request: sent.append(request) or httpx.Response(**answer)).request("POST", path)
    assert (len(sent), error.value.status, error.value.code) == (1, answer["status_code"], code)


def test_an_error_has_the_servers_code_and_message(connect):
    with pytest.raises(ApiError, match="400 invalid_request: temperature"):
        connect().run(input="Hi", temperature=9)
    with pytest.raises(ApiError, match="401 unauthorized"):
        connect(api_key=lambda: "wrong").create_thread()


def test_a_list_is_paged_and_filtered_for_its_owner(connect):
    owner = f"Åse {uuid.uuid4().hex}"
    client = connect(owner=owner)
    made = [client.create_thread(metadata={"team": team}) for team in ["a&b", "c", "a&b", "a&b"]]
    assert list(client.threads(limit=2, metadata={"team": "a&b"})) == [made[3], made[2], made[0]]
    assert made[0]["owner"] == owner


def test_a_file_goes_up_and_comes_down(client):
    file = client.request("POST", "/v1/files", files={"file": ("notes.txt", b"Hello")})
    assert client.request("GET", f"/v1/files/{file['id']}/content") == b"Hello"
