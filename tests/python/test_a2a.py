"""The official A2A SDK."""

import asyncio
import contextlib
import signal
import threading

import httpx
import pytest
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_artifact_text, get_message_text, new_text_message
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    ListTasksRequest,
    Role,
    SendMessageRequest,
    SubscribeToTaskRequest,
    TaskNotFoundError,
    TaskState,
)
from conftest import KEY


@contextlib.asynccontextmanager
async def connect(server):
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {KEY}"}, timeout=60) as http:
        yield await create_client(f"{server.url}/v1/agents/default/a2a", ClientConfig(httpx_client=http))


def says(text, **ids):
    return SendMessageRequest(message=new_text_message(text, role=Role.ROLE_USER, **ids))


def test_a_stream_ends_at_a_pause_and_another_goes_on_from_the_answer(server, model):
    async def main():
        async with connect(server) as client:
            events = [event async for event in client.send_message(says("Erase it"))]
            task, status = events[0].task, events[-1].status_update.status
            assert status.state == TaskState.TASK_STATE_INPUT_REQUIRED
            assert get_message_text(status.message).endswith('Answer "yes" or "no".')

            events = [event async for event in client.send_message(says("Yes", task_id=task.id))]
            updates = [it.artifact_update for it in events if it.HasField("artifact_update")]
            pieces = [(get_artifact_text(it.artifact), it.append, it.last_chunk) for it in updates]
            assert pieces == [("Era", False, False), ("sed.", True, False), ("Erased.", False, True)]
            assert events[-1].status_update.status.state == TaskState.TASK_STATE_COMPLETED

            page = await client.list_tasks(ListTasksRequest(context_id=task.context_id))
            assert ([it.id for it in page.tasks], page.total_size) == ([task.id], 1)
            with pytest.raises(TaskNotFoundError):
                await client.cancel_task(CancelTaskRequest(id=task.context_id))

    model.calls("erase")
    model.says("Era", "sed.")
    asyncio.run(main())
    assert model.tools_called == ["erase"]


def test_a_task_outlives_its_node(server, model):
    killed, subscribed = threading.Event(), threading.Event()

    async def main():
        async with connect(server) as client:
            async for event in client.send_message(says("Go")):
                if event.HasField("artifact_update"):
                    break
            task_id = event.artifact_update.task_id
            server.end(signal.SIGKILL)
            killed.set()
            server.start()

            async for event in client.subscribe(SubscribeToTaskRequest(id=task_id)):
                subscribed.set()
                last = event
            assert last.status_update.status.state == TaskState.TASK_STATE_COMPLETED
            return await client.get_task(GetTaskRequest(id=task_id))

    model.says("Lost", killed)
    model.says(subscribed, "Whole.")
    assert [get_artifact_text(it) for it in asyncio.run(main()).artifacts] == ["Whole."]
