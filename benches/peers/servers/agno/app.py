"""An AgentOS with one agent on Postgres. With `REDIS_URL`, it has a durable queue."""

import json
import os
from typing import Any
from uuid import uuid4

import httpx
from agno.agent import Agent
from agno.db.postgres import PostgresDb
from agno.job_queue import QueueConfig
from agno.models.message import Message
from agno.models.openai import OpenAIChat
from agno.os import AgentOS
from agno.run.agent import RunInput, RunOutput
from agno.run.base import RunStatus
from agno.session import AgentSession
from agno.tools.function import Function

client = httpx.AsyncClient(timeout=None)


async def call_tool(**arguments: Any) -> str:
    return (await client.post(os.environ["TOOL_URL"], json=arguments)).text


db = PostgresDb(db_url=os.environ["DATABASE_URL"].replace("postgresql:", "postgresql+psycopg:"))
redis_url = os.environ.get("REDIS_URL")
agent = Agent(
    id="agent",
    model=OpenAIChat(id="mock", base_url=os.environ["MODEL_URL"], api_key="mock"),
    db=db,
    tools=[
        Function(**tool, entrypoint=call_tool, skip_entrypoint_processing=True)
        for tool in json.loads(os.environ.get("TOOLS", "[]"))
    ],
    add_history_to_context=True,
    # By default the model sees only a session's last few runs.
    num_history_runs=1000,
    # A second attempt then finds the first one's tool results in its history.
    checkpoint="tool-batch" if redis_url else "runs",
    telemetry=False,
)
queue = QueueConfig(durable=True, redis=redis_url, max_attempts=3) if redis_url else None
app = AgentOS(agents=[agent], db=db, queue=queue, telemetry=False).get_app()


def import_history(messages: list[dict[str, str]]) -> str:
    """Makes a session with one run for each question and its answer. Agno's own API cannot import any."""
    session_id = str(uuid4())
    db.upsert_session(AgentSession(session_id=session_id, agent_id=agent.id, created_at=1))
    for index, (question, answer) in enumerate(zip(messages[::2], messages[1::2], strict=True)):
        run = RunOutput(
            run_id=str(uuid4()),
            agent_id=agent.id,
            session_id=session_id,
            input=RunInput(input_content=question["content"]),
            content=answer["content"],
            messages=[Message(role=each["role"], content=each["content"]) for each in (question, answer)],
            status=RunStatus.completed,
        )
        db.upsert_run(run, session_id, run_index=index)
    return session_id


app.add_api_route("/import-history", import_history, methods=["POST"])
