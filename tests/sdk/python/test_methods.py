"""The methods that are generated from openapi.yaml."""

import io
import re
import uuid
import zipfile
from pathlib import Path

import httpx
import pytest
from runwire import ApiError, AsyncRunwire, Runwire

SPEC = (Path(__file__).parents[3] / "openapi.yaml").read_text()
WITHOUT_METHOD = re.compile(
    r"ai_sdk|ag_ui|_mcp_|_a2a|completion|_response$|conversation|input_items|_models?$"
    r"|^stream_|callback|_linked_|liveness|readiness|metrics|^spec_"
    r"|sign_in_link|take_consent|client_metadata"
)


@pytest.fixture
def client(connect):
    return connect(owner=uuid.uuid4().hex)


@pytest.mark.parametrize("kind", [Runwire, AsyncRunwire])
def test_each_operation_has_a_method(kind):
    names = re.findall(r"operationId: (\w+)", SPEC)
    assert len(names) > 100
    assert [it for it in names if not hasattr(kind, it)] == list(filter(WITHOUT_METHOD.search, names))


def test_a_thread_is_changed_listed_and_deleted(client):
    made = [client.create_thread(metadata={"team": team})["id"] for team in "abaa"]
    assert client.update_thread(made[0], title="Trip")["title"] == "Trip"
    found = client.list_threads(limit=1, held=False, metadata={"team": "a"})
    assert {it["id"] for it in found} == {made[0], made[2], made[3]}
    client.add_message(made[0], role="user", content="Hi")
    assert [it["content"] for it in client.list_messages(made[0], order="asc")] == ["Hi"]
    assert client.create_ticket(made[0])["ticket"]
    assert client.delete_thread(made[0]) is None
    with pytest.raises(ApiError, match="404 not_found"):
        client.get_thread(made[0])


def test_a_list_in_openais_shape_is_paged(client):
    made = [client.create_vector_store(name=name)["id"] for name in "abc"]
    assert [it["id"] for it in client.list_vector_stores(limit=1, order="asc")] == made
    assert [it["id"] for it in client.list_vector_stores(limit=1, order="asc", after=made[0])] == made[1:]


def test_a_start_gives_a_run_to_follow(client, model):
    model.says("Hello")
    model.says("Hello again")
    run = client.create_run(input="Hi", stream=True)
    assert run.wait()["output"] == "Hello"
    replay = client.replay_run(run.id).wait()
    assert (replay["output"], replay["replay_of"]) == ("Hello again", run.id)
    assert client.get_model_request(run.id, 1)
    assert sum(it["calls"] for it in client.get_usage(from_="2020-01-01")) >= 1


def test_a_download_is_bytes_whatever_its_type(client):
    file = client.upload_file(file=("a.json", b'{"a": 1}', "application/json"))
    assert client.download_file(file["id"]) == b'{"a": 1}'
    assert [it["filename"] for it in client.list_files()] == ["a.json"]


@pytest.mark.parametrize("content", [b"\xff\x00", b""])
def test_a_workspaces_path_keeps_its_slashes(client, content):
    thread, path = client.create_thread()["id"], "notes/å b#1?%.bin"
    assert client.put_workspace_file(thread, path, content)["path"] == path
    assert client.get_workspace_file(thread, path) == content


@pytest.mark.parametrize("path", ["", "..", "a/../.."])
def test_a_path_cannot_reach_another_resource(client, path):
    with pytest.raises(ValueError):
        client.delete_workspace_file(client.create_thread()["id"], path)


def test_a_skill_is_uploaded_in_parts(connect):
    client, name = connect(), f"s{uuid.uuid4().hex}"
    files = [("SKILL.md", f"---\nname: {name}\ndescription: Notes\n---\nWrite.".encode())]
    skill = client.create_skill(files=files)["id"]
    client.create_skill_version(skill, files=[*files, ("docs/a.txt", b"A")], default=True)
    assert [it["version"] for it in client.list_skill_versions(skill, limit=1, order="asc")] == ["1", "2"]
    names = zipfile.ZipFile(io.BytesIO(client.download_skill(skill))).namelist()
    assert any(it.endswith("docs/a.txt") for it in names)


def test_a_stale_tag_is_refused(connect):
    client, name = connect(), f"a{uuid.uuid4().hex}"
    etag = client.put_agent(name, instructions="Be brief.", if_none_match="*")["etag"]
    assert client.put_agent(name, instructions="Hi", if_match=etag)["version"] == 2
    with pytest.raises(ApiError, match="412 precondition_failed"):
        client.delete_agent(name, if_match=etag)


def test_a_draft_is_tried_and_published(connect):
    client, name = connect(), f"a{uuid.uuid4().hex}"
    version = client.put_agent(name, draft=True, model="echo")["version"]
    assert name in [it["name"] for it in client.list_agents(drafts=True)]
    trial = client.create_trial(run={"agent": name, "agent_version": version, "input": "Hi"}).wait()
    assert (trial["trial"], trial["output"]) == (True, "Hi")
    client.publish_agent(name, version=version)
    assert client.get_agent(name)["version"] == version


def test_a_schedule_whose_answer_is_lost_is_made_once(connect):
    faults = iter([httpx.Response(502)])
    client = connect(lambda _: next(faults, None), owner=uuid.uuid4().hex)
    schedule = client.create_schedule(cron="0 0 1 1 *", run={"input": "Hi"})
    assert [it["id"] for it in client.list_schedules()] == [schedule["id"]]


def test_an_owner_is_escaped_exported_and_erased(connect):
    owner = f"Åse/{uuid.uuid4().hex}?"
    admin, theirs = connect(), connect(owner=owner)
    theirs.create_memory(text="Likes tea")
    assert theirs.get_me()["owner"] == owner
    assert admin.put_quota(owner, active_runs=3)["active_runs"] == 3
    assert b"Likes tea" in admin.export_owner(owner)
    assert admin.erase_owner(owner) is True
