"""Type-checked against the installed package, and never run. Each `ignore` must be needed."""

from typing import assert_type

from runwire import AsyncRunwire, Runwire
from runwire.types import Message, Run, Thread


def read(client: Runwire) -> None:
    for event in client.run(input=[{"type": "image", "url": "…"}], metadata={"team": "a"}):
        if event["kind"] == "message_created":
            assert_type(event["message"], Message)
            event["content_chunk"]  # type: ignore[typeddict-item]
    assert_type(next(client.threads()), Thread)
    client.run(on_busy="later")  # type: ignore[arg-type]


async def wait(client: AsyncRunwire) -> None:
    run = await client.run(input="Hi")
    async for event in run:
        assert_type(event["seq"], int)
    assert_type(await run.wait(), Run)
