# Generated from openapi.yaml by sdk/generate.sh. Do not edit.
# ruff: noqa: E501
"""A method for each operation."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, Unpack, cast

from . import types
from ._calls import AsyncCaller, Caller, Upload, form, in_background, segment, segments, tagged

if TYPE_CHECKING:
    from ._async import AsyncRunStream
    from ._sync import RunStream

KEYED_POSTS = "(/v1/threads|/v1/threads/[^/]+/fork|/v1/threads/[^/]+/messages|/v1/runs|/v1/threads/[^/]+/runs|/v1/runs/[^/]+/retry|/v1/runs/[^/]+/replay|/v1/trials|/v1/schedules)$"


class TaggedAgent(types.Agent):
    etag: str


class TaggedSchedule(types.Schedule):
    etag: str


class Methods(Caller):
    def list_threads(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        external_id: str | None = None,
        q: str | None = None,
        held: bool | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> Iterator[types.Thread]:
        """List threads."""
        return self._items(
            "/v1/threads",
            query={
                "limit": limit,
                "cursor": cursor,
                "external_id": external_id,
                "q": q,
                "held": held,
                "metadata": metadata,
            },
        )

    def create_thread(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateThread]
    ) -> types.Thread:
        """Create a thread."""
        response = self._call(
            "POST", "/v1/threads", headers={"Idempotency-Key": idempotency_key}, json=fields
        )
        return cast(types.Thread, response.json())

    def get_thread(self, id: str, /) -> types.Thread:
        """Get a thread."""
        response = self._call("GET", f"/v1/threads/{segment(id)}")
        return cast(types.Thread, response.json())

    def delete_thread(self, id: str, /) -> None:
        """Delete a thread."""
        self._call("DELETE", f"/v1/threads/{segment(id)}")

    def update_thread(self, id: str, /, **fields: Unpack[types.UpdateThread]) -> types.Thread:
        """Change a thread."""
        response = self._call("PATCH", f"/v1/threads/{segment(id)}", json=fields)
        return cast(types.Thread, response.json())

    def fork_thread(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.ForkThread]
    ) -> types.Thread:
        """Fork a thread."""
        response = self._call(
            "POST",
            f"/v1/threads/{segment(id)}/fork",
            headers={"Idempotency-Key": idempotency_key},
            json=fields,
        )
        return cast(types.Thread, response.json())

    def list_messages(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> Iterator[types.Message]:
        """List a thread's messages."""
        return self._items(
            f"/v1/threads/{segment(id)}/messages", query={"limit": limit, "cursor": cursor, "order": order}
        )

    def add_message(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.AddMessage]
    ) -> types.Message:
        """Add a message."""
        response = self._call(
            "POST",
            f"/v1/threads/{segment(id)}/messages",
            headers={"Idempotency-Key": idempotency_key},
            json=fields,
        )
        return cast(types.Message, response.json())

    def list_runs(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        status: types.RunStatus | None = None,
        schedule_id: types.ScheduleId | None = None,
        agent: str | None = None,
        error_type: types.ErrorType | None = None,
        trial: bool | None = None,
        parent_run_id: types.RunId | None = None,
        created_after: types.Timestamp | None = None,
        created_before: types.Timestamp | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> Iterator[types.Run]:
        """List runs."""
        return self._items(
            "/v1/runs",
            query={
                "limit": limit,
                "cursor": cursor,
                "status": status,
                "schedule_id": schedule_id,
                "agent": agent,
                "error_type": error_type,
                "trial": trial,
                "parent_run_id": parent_run_id,
                "created_after": created_after,
                "created_before": created_before,
                "metadata": metadata,
            },
        )

    def create_run(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateRun]
    ) -> RunStream:
        """Start a run on a new thread."""
        response = self._call(
            "POST", "/v1/runs", headers={"Idempotency-Key": idempotency_key}, json=in_background(fields, None)
        )
        return self._stream(response.json())

    def list_thread_runs(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        status: types.RunStatus | None = None,
        schedule_id: types.ScheduleId | None = None,
        agent: str | None = None,
        error_type: types.ErrorType | None = None,
        trial: bool | None = None,
        parent_run_id: types.RunId | None = None,
        created_after: types.Timestamp | None = None,
        created_before: types.Timestamp | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> Iterator[types.Run]:
        """List a thread's runs."""
        return self._items(
            f"/v1/threads/{segment(id)}/runs",
            query={
                "limit": limit,
                "cursor": cursor,
                "status": status,
                "schedule_id": schedule_id,
                "agent": agent,
                "error_type": error_type,
                "trial": trial,
                "parent_run_id": parent_run_id,
                "created_after": created_after,
                "created_before": created_before,
                "metadata": metadata,
            },
        )

    def create_thread_run(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateRun]
    ) -> RunStream:
        """Start a run on a thread."""
        response = self._call(
            "POST",
            f"/v1/threads/{segment(id)}/runs",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, None),
        )
        return self._stream(response.json())

    def retry_run(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.RetryRun]
    ) -> RunStream:
        """Retry a run."""
        response = self._call(
            "POST",
            f"/v1/runs/{segment(id)}/retry",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, None),
        )
        return self._stream(response.json())

    def get_run(self, id: str, /, *, wait: float | None = None) -> types.Run:
        """Get a run."""
        response = self._call("GET", f"/v1/runs/{segment(id)}", query={"wait": wait})
        return cast(types.Run, response.json())

    def update_run(self, id: str, /, **fields: Unpack[types.UpdateRun]) -> types.Run:
        """Change a run."""
        response = self._call("PATCH", f"/v1/runs/{segment(id)}", json=fields)
        return cast(types.Run, response.json())

    def cancel_run(self, id: str, /) -> types.Run:
        """Cancel a run."""
        response = self._call("POST", f"/v1/runs/{segment(id)}/cancel")
        return cast(types.Run, response.json())

    def get_run_settings(self, id: str, /) -> types.RunSettings:
        """Get a run's settings."""
        response = self._call("GET", f"/v1/runs/{segment(id)}/settings")
        return cast(types.RunSettings, response.json())

    def get_model_request(self, id: str, n: int, /) -> dict[str, Any]:
        """Get what a model was sent."""
        response = self._call("GET", f"/v1/runs/{segment(id)}/requests/{segment(n)}")
        return cast(dict[str, Any], response.json())

    def replay_run(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.ReplayRun]
    ) -> RunStream:
        """Replay a run."""
        response = self._call(
            "POST",
            f"/v1/runs/{segment(id)}/replay",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, None),
        )
        return self._stream(response.json())

    def create_trial(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateTrial]
    ) -> RunStream:
        """Start a trial."""
        response = self._call(
            "POST",
            "/v1/trials",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, "run"),
        )
        return self._stream(response.json())

    def answer_actions(self, id: str, /, **fields: Unpack[types.AnswerActions]) -> types.Run:
        """Answer a paused run."""
        response = self._call("POST", f"/v1/runs/{segment(id)}/actions", json=fields)
        return cast(types.Run, response.json())

    def create_ticket(self, id: str, /, **fields: Unpack[types.CreateTicket]) -> types.Ticket:
        """Create a ticket."""
        response = self._call("POST", f"/v1/threads/{segment(id)}/tickets", json=fields)
        return cast(types.Ticket, response.json())

    def list_chats(self, *, limit: int | None = None, cursor: str | None = None) -> Iterator[types.Chat]:
        """List chats."""
        return self._items("/v1/chats", query={"limit": limit, "cursor": cursor})

    def get_chat(self, chat_id: str, /) -> types.Chat:
        """Get a chat."""
        response = self._call("GET", f"/v1/chats/{segment(chat_id)}")
        return cast(types.Chat, response.json())

    def delete_chat(self, chat_id: str, /) -> None:
        """Delete a chat."""
        self._call("DELETE", f"/v1/chats/{segment(chat_id)}")

    def update_chat(self, chat_id: str, /, **fields: Unpack[types.UpdateChat]) -> types.Chat:
        """Rename a chat."""
        response = self._call("PATCH", f"/v1/chats/{segment(chat_id)}", json=fields)
        return cast(types.Chat, response.json())

    def list_workspace(
        self, id: str, /, *, at: str | None = None, limit: int | None = None, cursor: str | None = None
    ) -> Iterator[types.WorkspaceEntry]:
        """List a thread's workspace."""
        return self._items(
            f"/v1/threads/{segment(id)}/workspace", query={"at": at, "limit": limit, "cursor": cursor}
        )

    def get_workspace_file(self, id: str, path: str, /, *, at: str | None = None) -> bytes:
        """Download a workspace's file."""
        response = self._call(
            "GET", f"/v1/threads/{segment(id)}/workspace/{segments(path)}", query={"at": at}
        )
        return response.content

    def put_workspace_file(self, id: str, path: str, content: bytes, /) -> types.WorkspaceEntry:
        """Write a workspace's file."""
        response = self._call("PUT", f"/v1/threads/{segment(id)}/workspace/{segments(path)}", content=content)
        return cast(types.WorkspaceEntry, response.json())

    def delete_workspace_file(self, id: str, path: str, /) -> None:
        """Delete a workspace's file."""
        self._call("DELETE", f"/v1/threads/{segment(id)}/workspace/{segments(path)}")

    def list_schedules(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> Iterator[types.Schedule]:
        """List schedules."""
        return self._items("/v1/schedules", query={"limit": limit, "cursor": cursor, "metadata": metadata})

    def create_schedule(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateSchedule]
    ) -> TaggedSchedule:
        """Create a schedule."""
        response = self._call(
            "POST", "/v1/schedules", headers={"Idempotency-Key": idempotency_key}, json=fields
        )
        return cast(TaggedSchedule, tagged(response))

    def preview_schedule(self, **fields: Unpack[types.PreviewSchedule]) -> types.SchedulePreview:
        """Preview a schedule's times."""
        response = self._call("POST", "/v1/schedules/preview", json=fields)
        return cast(types.SchedulePreview, response.json())

    def get_schedule(self, id: str, /) -> TaggedSchedule:
        """Get a schedule."""
        response = self._call("GET", f"/v1/schedules/{segment(id)}")
        return cast(TaggedSchedule, tagged(response))

    def delete_schedule(self, id: str, /, *, if_match: str | None = None) -> None:
        """Delete a schedule."""
        self._call("DELETE", f"/v1/schedules/{segment(id)}", headers={"If-Match": if_match})

    def update_schedule(
        self, id: str, /, *, if_match: str | None = None, **fields: Unpack[types.UpdateSchedule]
    ) -> TaggedSchedule:
        """Change, pause or resume a schedule."""
        response = self._call(
            "PATCH", f"/v1/schedules/{segment(id)}", headers={"If-Match": if_match}, json=fields
        )
        return cast(TaggedSchedule, tagged(response))

    def list_files(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> Iterator[types.FileObject]:
        """List files."""
        return self._items("/v1/files", query={"limit": limit, "cursor": cursor})

    def upload_file(self, *, file: Upload) -> types.FileObject:
        """Upload a file."""
        response = self._call("POST", "/v1/files", files=form({"file": file}))
        return cast(types.FileObject, response.json())

    def get_file(self, id: str, /) -> types.FileObject:
        """Get a file."""
        response = self._call("GET", f"/v1/files/{segment(id)}")
        return cast(types.FileObject, response.json())

    def delete_file(self, id: str, /) -> None:
        """Delete a file."""
        self._call("DELETE", f"/v1/files/{segment(id)}")

    def download_file(self, id: str, /) -> bytes:
        """Download a file."""
        response = self._call("GET", f"/v1/files/{segment(id)}/content")
        return response.content

    def list_memories(
        self,
        *,
        query: str | None = None,
        partial: bool | None = None,
        user: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Iterator[types.Memory]:
        """List or search notes."""
        return self._items(
            "/v1/memories",
            query={"query": query, "partial": partial, "user": user, "limit": limit, "cursor": cursor},
        )

    def create_memory(self, **fields: Unpack[types.CreateMemory]) -> types.Memory:
        """Add a note."""
        response = self._call("POST", "/v1/memories", json=fields)
        return cast(types.Memory, response.json())

    def get_memory(self, id: str, /) -> types.Memory:
        """Get a note."""
        response = self._call("GET", f"/v1/memories/{segment(id)}")
        return cast(types.Memory, response.json())

    def delete_memory(self, id: str, /) -> None:
        """Delete a note."""
        self._call("DELETE", f"/v1/memories/{segment(id)}")

    def update_memory(self, id: str, /, **fields: Unpack[types.MemoryText]) -> types.Memory:
        """Correct a note."""
        response = self._call("PATCH", f"/v1/memories/{segment(id)}", json=fields)
        return cast(types.Memory, response.json())

    def list_agents(
        self, *, limit: int | None = None, cursor: str | None = None, drafts: bool | None = None
    ) -> Iterator[types.Agent]:
        """List the agents."""
        return self._items("/v1/agents", query={"limit": limit, "cursor": cursor, "drafts": drafts})

    def get_agent(self, name: str, /, *, version: int | None = None) -> TaggedAgent:
        """Get an agent."""
        response = self._call("GET", f"/v1/agents/{segment(name)}", query={"version": version})
        return cast(TaggedAgent, tagged(response))

    def put_agent(
        self,
        name: str,
        /,
        *,
        draft: bool | None = None,
        if_match: str | None = None,
        if_none_match: str | None = None,
        **fields: Unpack[types.AgentDefinition],
    ) -> TaggedAgent:
        """Make or replace an agent."""
        response = self._call(
            "PUT",
            f"/v1/agents/{segment(name)}",
            query={"draft": draft},
            headers={"If-Match": if_match, "If-None-Match": if_none_match},
            json=fields,
        )
        return cast(TaggedAgent, tagged(response))

    def delete_agent(self, name: str, /, *, if_match: str | None = None) -> None:
        """Delete an agent."""
        self._call("DELETE", f"/v1/agents/{segment(name)}", headers={"If-Match": if_match})

    def publish_agent(
        self, name: str, /, *, if_match: str | None = None, **fields: Unpack[types.PublishAgent]
    ) -> TaggedAgent:
        """Publish a version."""
        response = self._call(
            "POST", f"/v1/agents/{segment(name)}/publish", headers={"If-Match": if_match}, json=fields
        )
        return cast(TaggedAgent, tagged(response))

    def list_agent_versions(
        self, name: str, /, *, limit: int | None = None, cursor: str | None = None
    ) -> Iterator[types.AgentVersion]:
        """List an agent's versions."""
        return self._items(f"/v1/agents/{segment(name)}/versions", query={"limit": limit, "cursor": cursor})

    def list_skills(
        self,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> Iterator[types.Skill]:
        """List the stored skills."""
        return self._items("/v1/skills", query={"limit": limit, "after": after, "order": order})

    def create_skill(self, *, files: list[Upload], default: bool | None = None) -> types.Skill:
        """Store a skill."""
        response = self._call("POST", "/v1/skills", files=form({"files": files, "default": default}))
        return cast(types.Skill, response.json())

    def get_skill(self, id: str, /) -> types.Skill:
        """Get a skill."""
        response = self._call("GET", f"/v1/skills/{segment(id)}")
        return cast(types.Skill, response.json())

    def update_skill(self, id: str, /, **fields: Unpack[types.UpdateSkill]) -> types.Skill:
        """Choose a skill's default version."""
        response = self._call("POST", f"/v1/skills/{segment(id)}", json=fields)
        return cast(types.Skill, response.json())

    def delete_skill(self, id: str, /) -> types.DeletedSkill:
        """Delete a skill."""
        response = self._call("DELETE", f"/v1/skills/{segment(id)}")
        return cast(types.DeletedSkill, response.json())

    def download_skill(self, id: str, /) -> bytes:
        """Download a skill's default version."""
        response = self._call("GET", f"/v1/skills/{segment(id)}/content")
        return response.content

    def list_skill_versions(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> Iterator[types.SkillVersion]:
        """List a skill's versions."""
        return self._items(
            f"/v1/skills/{segment(id)}/versions", query={"limit": limit, "after": after, "order": order}
        )

    def create_skill_version(
        self, id: str, /, *, files: list[Upload], default: bool | None = None
    ) -> types.SkillVersion:
        """Add a version to a skill."""
        response = self._call(
            "POST", f"/v1/skills/{segment(id)}/versions", files=form({"files": files, "default": default})
        )
        return cast(types.SkillVersion, response.json())

    def get_skill_version(self, id: str, version: str, /) -> types.SkillVersion:
        """Get a version of a skill."""
        response = self._call("GET", f"/v1/skills/{segment(id)}/versions/{segment(version)}")
        return cast(types.SkillVersion, response.json())

    def delete_skill_version(self, id: str, version: str, /) -> types.DeletedSkillVersion:
        """Delete a version of a skill."""
        response = self._call("DELETE", f"/v1/skills/{segment(id)}/versions/{segment(version)}")
        return cast(types.DeletedSkillVersion, response.json())

    def download_skill_version(self, id: str, version: str, /) -> bytes:
        """Download a version of a skill."""
        response = self._call("GET", f"/v1/skills/{segment(id)}/versions/{segment(version)}/content")
        return response.content

    def list_vector_stores(
        self,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> Iterator[types.VectorStore]:
        """List vector stores."""
        return self._items("/v1/vector_stores", query={"limit": limit, "after": after, "order": order})

    def create_vector_store(self, **fields: Unpack[types.CreateVectorStore]) -> types.VectorStore:
        """Make a vector store."""
        response = self._call("POST", "/v1/vector_stores", json=fields)
        return cast(types.VectorStore, response.json())

    def get_vector_store(self, id: str, /) -> types.VectorStore:
        """Get a vector store."""
        response = self._call("GET", f"/v1/vector_stores/{segment(id)}")
        return cast(types.VectorStore, response.json())

    def update_vector_store(self, id: str, /, **fields: Unpack[types.UpdateVectorStore]) -> types.VectorStore:
        """Change a vector store."""
        response = self._call("POST", f"/v1/vector_stores/{segment(id)}", json=fields)
        return cast(types.VectorStore, response.json())

    def delete_vector_store(self, id: str, /) -> types.DeletedVectorStore:
        """Delete a vector store."""
        response = self._call("DELETE", f"/v1/vector_stores/{segment(id)}")
        return cast(types.DeletedVectorStore, response.json())

    def search_vector_store(
        self, id: str, /, **fields: Unpack[types.SearchVectorStore]
    ) -> types.SearchResults:
        """Search a vector store."""
        response = self._call("POST", f"/v1/vector_stores/{segment(id)}/search", json=fields)
        return cast(types.SearchResults, response.json())

    def list_vector_store_files(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
        filter: types.FileStatus | None = None,
    ) -> Iterator[types.VectorStoreFile]:
        """List a vector store's files."""
        return self._items(
            f"/v1/vector_stores/{segment(id)}/files",
            query={"limit": limit, "after": after, "order": order, "filter": filter},
        )

    def add_vector_store_file(
        self, id: str, /, **fields: Unpack[types.AddVectorStoreFile]
    ) -> types.VectorStoreFile:
        """Add a file to a vector store."""
        response = self._call("POST", f"/v1/vector_stores/{segment(id)}/files", json=fields)
        return cast(types.VectorStoreFile, response.json())

    def get_vector_store_file(self, id: str, file_id: str, /) -> types.VectorStoreFile:
        """Get a file of a vector store."""
        response = self._call("GET", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}")
        return cast(types.VectorStoreFile, response.json())

    def update_vector_store_file(
        self, id: str, file_id: str, /, **fields: Unpack[types.UpdateVectorStoreFile]
    ) -> types.VectorStoreFile:
        """Replace a file's attributes."""
        response = self._call(
            "POST", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}", json=fields
        )
        return cast(types.VectorStoreFile, response.json())

    def remove_vector_store_file(self, id: str, file_id: str, /) -> types.DeletedVectorStoreFile:
        """Remove a file from a vector store."""
        response = self._call("DELETE", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}")
        return cast(types.DeletedVectorStoreFile, response.json())

    def get_vector_store_file_content(self, id: str, file_id: str, /) -> types.VectorStoreFileContent:
        """Get the text that was read from a file."""
        response = self._call("GET", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}/content")
        return cast(types.VectorStoreFileContent, response.json())

    def add_file_batch(self, id: str, /, **fields: Unpack[types.AddFileBatch]) -> types.FileBatch:
        """Add many files to a vector store."""
        response = self._call("POST", f"/v1/vector_stores/{segment(id)}/file_batches", json=fields)
        return cast(types.FileBatch, response.json())

    def get_file_batch(self, id: str, batch_id: str, /) -> types.FileBatch:
        """Get a batch of files."""
        response = self._call("GET", f"/v1/vector_stores/{segment(id)}/file_batches/{segment(batch_id)}")
        return cast(types.FileBatch, response.json())

    def cancel_file_batch(self, id: str, batch_id: str, /) -> types.FileBatch:
        """Cancel a batch of files."""
        response = self._call(
            "POST", f"/v1/vector_stores/{segment(id)}/file_batches/{segment(batch_id)}/cancel"
        )
        return cast(types.FileBatch, response.json())

    def list_files_of_batch(
        self,
        id: str,
        batch_id: str,
        /,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
        filter: types.FileStatus | None = None,
    ) -> Iterator[types.VectorStoreFile]:
        """List a batch's files."""
        return self._items(
            f"/v1/vector_stores/{segment(id)}/file_batches/{segment(batch_id)}/files",
            query={"limit": limit, "after": after, "order": order, "filter": filter},
        )

    def get_me(self) -> types.Identity:
        """Get the caller."""
        response = self._call("GET", "/v1/me")
        return cast(types.Identity, response.json())

    def list_credentials(self) -> Iterator[types.Credential]:
        """List credentials."""
        return self._items("/v1/credentials")

    def put_credential(self, name: str, /, **fields: Unpack[types.PutCredential]) -> types.Credential:
        """Store a credential."""
        response = self._call("PUT", f"/v1/credentials/{segment(name)}", json=fields)
        return cast(types.Credential, response.json())

    def delete_credential(self, name: str, /) -> None:
        """Delete a credential."""
        self._call("DELETE", f"/v1/credentials/{segment(name)}")

    def begin_sign_in(self, name: str, /) -> types.SignIn:
        """Begin a sign-in."""
        response = self._call("POST", f"/v1/credentials/{segment(name)}/authorize")
        return cast(types.SignIn, response.json())

    def confirm_sign_in(self, name: str, /, **fields: Unpack[types.ConfirmSignIn]) -> types.Credential:
        """Confirm a sign-in."""
        response = self._call("POST", f"/v1/credentials/{segment(name)}/confirm", json=fields)
        return cast(types.Credential, response.json())

    def get_usage(
        self,
        *,
        from_: str | None = None,
        to: str | None = None,
        group_by: str | None = None,
        cursor: str | None = None,
    ) -> Iterator[types.UsageRow]:
        """Get usage."""
        return self._items(
            "/v1/usage", query={"from": from_, "to": to, "group_by": group_by, "cursor": cursor}
        )

    def get_quota(self, owner: str, /) -> types.QuotaStatus:
        """Get an owner's quota."""
        response = self._call("GET", f"/v1/owners/{segment(owner)}/quota")
        return cast(types.QuotaStatus, response.json())

    def put_quota(self, owner: str, /, **fields: Unpack[types.Quota]) -> types.QuotaStatus:
        """Set an owner's quota."""
        response = self._call("PUT", f"/v1/owners/{segment(owner)}/quota", json=fields)
        return cast(types.QuotaStatus, response.json())

    def export_owner(self, owner: str, /) -> bytes:
        """Export an owner's data."""
        response = self._call("GET", f"/v1/owners/{segment(owner)}/export")
        return response.content

    def erase_owner(self, owner: str, /) -> bool:
        """Erase an owner's data."""
        response = self._call("DELETE", f"/v1/owners/{segment(owner)}")
        return response.status_code == 204

    def list_keys(self, *, limit: int | None = None, cursor: str | None = None) -> Iterator[types.Key]:
        """List keys."""
        return self._items("/v1/keys", query={"limit": limit, "cursor": cursor})

    def create_key(self, **fields: Unpack[types.CreateKey]) -> types.CreatedKey:
        """Create a key."""
        response = self._call("POST", "/v1/keys", json=fields)
        return cast(types.CreatedKey, response.json())

    def delete_key(self, id: str, /) -> None:
        """Delete a key."""
        self._call("DELETE", f"/v1/keys/{segment(id)}")

    def get_block(self, owner: str, /) -> types.Block:
        """Get an owner's block."""
        response = self._call("GET", f"/v1/owners/{segment(owner)}/block")
        return cast(types.Block, response.json())

    def block_owner(self, owner: str, /) -> None:
        """Block an owner."""
        self._call("PUT", f"/v1/owners/{segment(owner)}/block")

    def unblock_owner(self, owner: str, /) -> None:
        """Lift an owner's block."""
        self._call("DELETE", f"/v1/owners/{segment(owner)}/block")

    def list_tenants(self, *, limit: int | None = None, cursor: str | None = None) -> Iterator[types.Tenant]:
        """List tenants."""
        return self._items("/v1/tenants", query={"limit": limit, "cursor": cursor})

    def get_tenant(self, tenant: str, /) -> types.Tenant:
        """Get a tenant."""
        response = self._call("GET", f"/v1/tenants/{segment(tenant)}")
        return cast(types.Tenant, response.json())

    def put_tenant(self, tenant: str, /, **fields: Unpack[types.Grants]) -> types.Tenant:
        """Create or change a tenant."""
        response = self._call("PUT", f"/v1/tenants/{segment(tenant)}", json=fields)
        return cast(types.Tenant, response.json())

    def erase_tenant(self, tenant: str, /) -> bool:
        """Erase a tenant."""
        response = self._call("DELETE", f"/v1/tenants/{segment(tenant)}")
        return response.status_code == 204

    def get_tenant_quota(self, tenant: str, /) -> types.QuotaStatus:
        """Get a tenant's quota."""
        response = self._call("GET", f"/v1/tenants/{segment(tenant)}/quota")
        return cast(types.QuotaStatus, response.json())

    def put_tenant_quota(self, tenant: str, /, **fields: Unpack[types.Quota]) -> types.QuotaStatus:
        """Set a tenant's quota."""
        response = self._call("PUT", f"/v1/tenants/{segment(tenant)}/quota", json=fields)
        return cast(types.QuotaStatus, response.json())

    def list_tenant_credentials(self, tenant: str, /) -> Iterator[types.TenantCredential]:
        """List a tenant's credentials."""
        return self._items(f"/v1/tenants/{segment(tenant)}/credentials")

    def put_tenant_credential(
        self, tenant: str, name: str, /, **fields: Unpack[types.PutTenantCredential]
    ) -> types.TenantCredential:
        """Store a tenant's credential."""
        response = self._call(
            "PUT", f"/v1/tenants/{segment(tenant)}/credentials/{segment(name)}", json=fields
        )
        return cast(types.TenantCredential, response.json())

    def delete_tenant_credential(self, tenant: str, name: str, /) -> None:
        """Delete a tenant's credential."""
        self._call("DELETE", f"/v1/tenants/{segment(tenant)}/credentials/{segment(name)}")

    def export_tenant(self, tenant: str, /) -> bytes:
        """Export a tenant's data."""
        response = self._call("GET", f"/v1/tenants/{segment(tenant)}/export")
        return response.content


class AsyncMethods(AsyncCaller):
    def list_threads(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        external_id: str | None = None,
        q: str | None = None,
        held: bool | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> AsyncIterator[types.Thread]:
        """List threads."""
        return self._items(
            "/v1/threads",
            query={
                "limit": limit,
                "cursor": cursor,
                "external_id": external_id,
                "q": q,
                "held": held,
                "metadata": metadata,
            },
        )

    async def create_thread(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateThread]
    ) -> types.Thread:
        """Create a thread."""
        response = await self._call(
            "POST", "/v1/threads", headers={"Idempotency-Key": idempotency_key}, json=fields
        )
        return cast(types.Thread, response.json())

    async def get_thread(self, id: str, /) -> types.Thread:
        """Get a thread."""
        response = await self._call("GET", f"/v1/threads/{segment(id)}")
        return cast(types.Thread, response.json())

    async def delete_thread(self, id: str, /) -> None:
        """Delete a thread."""
        await self._call("DELETE", f"/v1/threads/{segment(id)}")

    async def update_thread(self, id: str, /, **fields: Unpack[types.UpdateThread]) -> types.Thread:
        """Change a thread."""
        response = await self._call("PATCH", f"/v1/threads/{segment(id)}", json=fields)
        return cast(types.Thread, response.json())

    async def fork_thread(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.ForkThread]
    ) -> types.Thread:
        """Fork a thread."""
        response = await self._call(
            "POST",
            f"/v1/threads/{segment(id)}/fork",
            headers={"Idempotency-Key": idempotency_key},
            json=fields,
        )
        return cast(types.Thread, response.json())

    def list_messages(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> AsyncIterator[types.Message]:
        """List a thread's messages."""
        return self._items(
            f"/v1/threads/{segment(id)}/messages", query={"limit": limit, "cursor": cursor, "order": order}
        )

    async def add_message(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.AddMessage]
    ) -> types.Message:
        """Add a message."""
        response = await self._call(
            "POST",
            f"/v1/threads/{segment(id)}/messages",
            headers={"Idempotency-Key": idempotency_key},
            json=fields,
        )
        return cast(types.Message, response.json())

    def list_runs(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        status: types.RunStatus | None = None,
        schedule_id: types.ScheduleId | None = None,
        agent: str | None = None,
        error_type: types.ErrorType | None = None,
        trial: bool | None = None,
        parent_run_id: types.RunId | None = None,
        created_after: types.Timestamp | None = None,
        created_before: types.Timestamp | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> AsyncIterator[types.Run]:
        """List runs."""
        return self._items(
            "/v1/runs",
            query={
                "limit": limit,
                "cursor": cursor,
                "status": status,
                "schedule_id": schedule_id,
                "agent": agent,
                "error_type": error_type,
                "trial": trial,
                "parent_run_id": parent_run_id,
                "created_after": created_after,
                "created_before": created_before,
                "metadata": metadata,
            },
        )

    async def create_run(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateRun]
    ) -> AsyncRunStream:
        """Start a run on a new thread."""
        response = await self._call(
            "POST", "/v1/runs", headers={"Idempotency-Key": idempotency_key}, json=in_background(fields, None)
        )
        return self._stream(response.json())

    def list_thread_runs(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        status: types.RunStatus | None = None,
        schedule_id: types.ScheduleId | None = None,
        agent: str | None = None,
        error_type: types.ErrorType | None = None,
        trial: bool | None = None,
        parent_run_id: types.RunId | None = None,
        created_after: types.Timestamp | None = None,
        created_before: types.Timestamp | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> AsyncIterator[types.Run]:
        """List a thread's runs."""
        return self._items(
            f"/v1/threads/{segment(id)}/runs",
            query={
                "limit": limit,
                "cursor": cursor,
                "status": status,
                "schedule_id": schedule_id,
                "agent": agent,
                "error_type": error_type,
                "trial": trial,
                "parent_run_id": parent_run_id,
                "created_after": created_after,
                "created_before": created_before,
                "metadata": metadata,
            },
        )

    async def create_thread_run(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateRun]
    ) -> AsyncRunStream:
        """Start a run on a thread."""
        response = await self._call(
            "POST",
            f"/v1/threads/{segment(id)}/runs",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, None),
        )
        return self._stream(response.json())

    async def retry_run(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.RetryRun]
    ) -> AsyncRunStream:
        """Retry a run."""
        response = await self._call(
            "POST",
            f"/v1/runs/{segment(id)}/retry",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, None),
        )
        return self._stream(response.json())

    async def get_run(self, id: str, /, *, wait: float | None = None) -> types.Run:
        """Get a run."""
        response = await self._call("GET", f"/v1/runs/{segment(id)}", query={"wait": wait})
        return cast(types.Run, response.json())

    async def update_run(self, id: str, /, **fields: Unpack[types.UpdateRun]) -> types.Run:
        """Change a run."""
        response = await self._call("PATCH", f"/v1/runs/{segment(id)}", json=fields)
        return cast(types.Run, response.json())

    async def cancel_run(self, id: str, /) -> types.Run:
        """Cancel a run."""
        response = await self._call("POST", f"/v1/runs/{segment(id)}/cancel")
        return cast(types.Run, response.json())

    async def get_run_settings(self, id: str, /) -> types.RunSettings:
        """Get a run's settings."""
        response = await self._call("GET", f"/v1/runs/{segment(id)}/settings")
        return cast(types.RunSettings, response.json())

    async def get_model_request(self, id: str, n: int, /) -> dict[str, Any]:
        """Get what a model was sent."""
        response = await self._call("GET", f"/v1/runs/{segment(id)}/requests/{segment(n)}")
        return cast(dict[str, Any], response.json())

    async def replay_run(
        self, id: str, /, *, idempotency_key: str | None = None, **fields: Unpack[types.ReplayRun]
    ) -> AsyncRunStream:
        """Replay a run."""
        response = await self._call(
            "POST",
            f"/v1/runs/{segment(id)}/replay",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, None),
        )
        return self._stream(response.json())

    async def create_trial(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateTrial]
    ) -> AsyncRunStream:
        """Start a trial."""
        response = await self._call(
            "POST",
            "/v1/trials",
            headers={"Idempotency-Key": idempotency_key},
            json=in_background(fields, "run"),
        )
        return self._stream(response.json())

    async def answer_actions(self, id: str, /, **fields: Unpack[types.AnswerActions]) -> types.Run:
        """Answer a paused run."""
        response = await self._call("POST", f"/v1/runs/{segment(id)}/actions", json=fields)
        return cast(types.Run, response.json())

    async def create_ticket(self, id: str, /, **fields: Unpack[types.CreateTicket]) -> types.Ticket:
        """Create a ticket."""
        response = await self._call("POST", f"/v1/threads/{segment(id)}/tickets", json=fields)
        return cast(types.Ticket, response.json())

    def list_chats(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Chat]:
        """List chats."""
        return self._items("/v1/chats", query={"limit": limit, "cursor": cursor})

    async def get_chat(self, chat_id: str, /) -> types.Chat:
        """Get a chat."""
        response = await self._call("GET", f"/v1/chats/{segment(chat_id)}")
        return cast(types.Chat, response.json())

    async def delete_chat(self, chat_id: str, /) -> None:
        """Delete a chat."""
        await self._call("DELETE", f"/v1/chats/{segment(chat_id)}")

    async def update_chat(self, chat_id: str, /, **fields: Unpack[types.UpdateChat]) -> types.Chat:
        """Rename a chat."""
        response = await self._call("PATCH", f"/v1/chats/{segment(chat_id)}", json=fields)
        return cast(types.Chat, response.json())

    def list_workspace(
        self, id: str, /, *, at: str | None = None, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.WorkspaceEntry]:
        """List a thread's workspace."""
        return self._items(
            f"/v1/threads/{segment(id)}/workspace", query={"at": at, "limit": limit, "cursor": cursor}
        )

    async def get_workspace_file(self, id: str, path: str, /, *, at: str | None = None) -> bytes:
        """Download a workspace's file."""
        response = await self._call(
            "GET", f"/v1/threads/{segment(id)}/workspace/{segments(path)}", query={"at": at}
        )
        return response.content

    async def put_workspace_file(self, id: str, path: str, content: bytes, /) -> types.WorkspaceEntry:
        """Write a workspace's file."""
        response = await self._call(
            "PUT", f"/v1/threads/{segment(id)}/workspace/{segments(path)}", content=content
        )
        return cast(types.WorkspaceEntry, response.json())

    async def delete_workspace_file(self, id: str, path: str, /) -> None:
        """Delete a workspace's file."""
        await self._call("DELETE", f"/v1/threads/{segment(id)}/workspace/{segments(path)}")

    def list_schedules(
        self,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> AsyncIterator[types.Schedule]:
        """List schedules."""
        return self._items("/v1/schedules", query={"limit": limit, "cursor": cursor, "metadata": metadata})

    async def create_schedule(
        self, *, idempotency_key: str | None = None, **fields: Unpack[types.CreateSchedule]
    ) -> TaggedSchedule:
        """Create a schedule."""
        response = await self._call(
            "POST", "/v1/schedules", headers={"Idempotency-Key": idempotency_key}, json=fields
        )
        return cast(TaggedSchedule, tagged(response))

    async def preview_schedule(self, **fields: Unpack[types.PreviewSchedule]) -> types.SchedulePreview:
        """Preview a schedule's times."""
        response = await self._call("POST", "/v1/schedules/preview", json=fields)
        return cast(types.SchedulePreview, response.json())

    async def get_schedule(self, id: str, /) -> TaggedSchedule:
        """Get a schedule."""
        response = await self._call("GET", f"/v1/schedules/{segment(id)}")
        return cast(TaggedSchedule, tagged(response))

    async def delete_schedule(self, id: str, /, *, if_match: str | None = None) -> None:
        """Delete a schedule."""
        await self._call("DELETE", f"/v1/schedules/{segment(id)}", headers={"If-Match": if_match})

    async def update_schedule(
        self, id: str, /, *, if_match: str | None = None, **fields: Unpack[types.UpdateSchedule]
    ) -> TaggedSchedule:
        """Change, pause or resume a schedule."""
        response = await self._call(
            "PATCH", f"/v1/schedules/{segment(id)}", headers={"If-Match": if_match}, json=fields
        )
        return cast(TaggedSchedule, tagged(response))

    def list_files(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.FileObject]:
        """List files."""
        return self._items("/v1/files", query={"limit": limit, "cursor": cursor})

    async def upload_file(self, *, file: Upload) -> types.FileObject:
        """Upload a file."""
        response = await self._call("POST", "/v1/files", files=form({"file": file}))
        return cast(types.FileObject, response.json())

    async def get_file(self, id: str, /) -> types.FileObject:
        """Get a file."""
        response = await self._call("GET", f"/v1/files/{segment(id)}")
        return cast(types.FileObject, response.json())

    async def delete_file(self, id: str, /) -> None:
        """Delete a file."""
        await self._call("DELETE", f"/v1/files/{segment(id)}")

    async def download_file(self, id: str, /) -> bytes:
        """Download a file."""
        response = await self._call("GET", f"/v1/files/{segment(id)}/content")
        return response.content

    def list_memories(
        self,
        *,
        query: str | None = None,
        partial: bool | None = None,
        user: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.Memory]:
        """List or search notes."""
        return self._items(
            "/v1/memories",
            query={"query": query, "partial": partial, "user": user, "limit": limit, "cursor": cursor},
        )

    async def create_memory(self, **fields: Unpack[types.CreateMemory]) -> types.Memory:
        """Add a note."""
        response = await self._call("POST", "/v1/memories", json=fields)
        return cast(types.Memory, response.json())

    async def get_memory(self, id: str, /) -> types.Memory:
        """Get a note."""
        response = await self._call("GET", f"/v1/memories/{segment(id)}")
        return cast(types.Memory, response.json())

    async def delete_memory(self, id: str, /) -> None:
        """Delete a note."""
        await self._call("DELETE", f"/v1/memories/{segment(id)}")

    async def update_memory(self, id: str, /, **fields: Unpack[types.MemoryText]) -> types.Memory:
        """Correct a note."""
        response = await self._call("PATCH", f"/v1/memories/{segment(id)}", json=fields)
        return cast(types.Memory, response.json())

    def list_agents(
        self, *, limit: int | None = None, cursor: str | None = None, drafts: bool | None = None
    ) -> AsyncIterator[types.Agent]:
        """List the agents."""
        return self._items("/v1/agents", query={"limit": limit, "cursor": cursor, "drafts": drafts})

    async def get_agent(self, name: str, /, *, version: int | None = None) -> TaggedAgent:
        """Get an agent."""
        response = await self._call("GET", f"/v1/agents/{segment(name)}", query={"version": version})
        return cast(TaggedAgent, tagged(response))

    async def put_agent(
        self,
        name: str,
        /,
        *,
        draft: bool | None = None,
        if_match: str | None = None,
        if_none_match: str | None = None,
        **fields: Unpack[types.AgentDefinition],
    ) -> TaggedAgent:
        """Make or replace an agent."""
        response = await self._call(
            "PUT",
            f"/v1/agents/{segment(name)}",
            query={"draft": draft},
            headers={"If-Match": if_match, "If-None-Match": if_none_match},
            json=fields,
        )
        return cast(TaggedAgent, tagged(response))

    async def delete_agent(self, name: str, /, *, if_match: str | None = None) -> None:
        """Delete an agent."""
        await self._call("DELETE", f"/v1/agents/{segment(name)}", headers={"If-Match": if_match})

    async def publish_agent(
        self, name: str, /, *, if_match: str | None = None, **fields: Unpack[types.PublishAgent]
    ) -> TaggedAgent:
        """Publish a version."""
        response = await self._call(
            "POST", f"/v1/agents/{segment(name)}/publish", headers={"If-Match": if_match}, json=fields
        )
        return cast(TaggedAgent, tagged(response))

    def list_agent_versions(
        self, name: str, /, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.AgentVersion]:
        """List an agent's versions."""
        return self._items(f"/v1/agents/{segment(name)}/versions", query={"limit": limit, "cursor": cursor})

    def list_skills(
        self,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> AsyncIterator[types.Skill]:
        """List the stored skills."""
        return self._items("/v1/skills", query={"limit": limit, "after": after, "order": order})

    async def create_skill(self, *, files: list[Upload], default: bool | None = None) -> types.Skill:
        """Store a skill."""
        response = await self._call("POST", "/v1/skills", files=form({"files": files, "default": default}))
        return cast(types.Skill, response.json())

    async def get_skill(self, id: str, /) -> types.Skill:
        """Get a skill."""
        response = await self._call("GET", f"/v1/skills/{segment(id)}")
        return cast(types.Skill, response.json())

    async def update_skill(self, id: str, /, **fields: Unpack[types.UpdateSkill]) -> types.Skill:
        """Choose a skill's default version."""
        response = await self._call("POST", f"/v1/skills/{segment(id)}", json=fields)
        return cast(types.Skill, response.json())

    async def delete_skill(self, id: str, /) -> types.DeletedSkill:
        """Delete a skill."""
        response = await self._call("DELETE", f"/v1/skills/{segment(id)}")
        return cast(types.DeletedSkill, response.json())

    async def download_skill(self, id: str, /) -> bytes:
        """Download a skill's default version."""
        response = await self._call("GET", f"/v1/skills/{segment(id)}/content")
        return response.content

    def list_skill_versions(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> AsyncIterator[types.SkillVersion]:
        """List a skill's versions."""
        return self._items(
            f"/v1/skills/{segment(id)}/versions", query={"limit": limit, "after": after, "order": order}
        )

    async def create_skill_version(
        self, id: str, /, *, files: list[Upload], default: bool | None = None
    ) -> types.SkillVersion:
        """Add a version to a skill."""
        response = await self._call(
            "POST", f"/v1/skills/{segment(id)}/versions", files=form({"files": files, "default": default})
        )
        return cast(types.SkillVersion, response.json())

    async def get_skill_version(self, id: str, version: str, /) -> types.SkillVersion:
        """Get a version of a skill."""
        response = await self._call("GET", f"/v1/skills/{segment(id)}/versions/{segment(version)}")
        return cast(types.SkillVersion, response.json())

    async def delete_skill_version(self, id: str, version: str, /) -> types.DeletedSkillVersion:
        """Delete a version of a skill."""
        response = await self._call("DELETE", f"/v1/skills/{segment(id)}/versions/{segment(version)}")
        return cast(types.DeletedSkillVersion, response.json())

    async def download_skill_version(self, id: str, version: str, /) -> bytes:
        """Download a version of a skill."""
        response = await self._call("GET", f"/v1/skills/{segment(id)}/versions/{segment(version)}/content")
        return response.content

    def list_vector_stores(
        self,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
    ) -> AsyncIterator[types.VectorStore]:
        """List vector stores."""
        return self._items("/v1/vector_stores", query={"limit": limit, "after": after, "order": order})

    async def create_vector_store(self, **fields: Unpack[types.CreateVectorStore]) -> types.VectorStore:
        """Make a vector store."""
        response = await self._call("POST", "/v1/vector_stores", json=fields)
        return cast(types.VectorStore, response.json())

    async def get_vector_store(self, id: str, /) -> types.VectorStore:
        """Get a vector store."""
        response = await self._call("GET", f"/v1/vector_stores/{segment(id)}")
        return cast(types.VectorStore, response.json())

    async def update_vector_store(
        self, id: str, /, **fields: Unpack[types.UpdateVectorStore]
    ) -> types.VectorStore:
        """Change a vector store."""
        response = await self._call("POST", f"/v1/vector_stores/{segment(id)}", json=fields)
        return cast(types.VectorStore, response.json())

    async def delete_vector_store(self, id: str, /) -> types.DeletedVectorStore:
        """Delete a vector store."""
        response = await self._call("DELETE", f"/v1/vector_stores/{segment(id)}")
        return cast(types.DeletedVectorStore, response.json())

    async def search_vector_store(
        self, id: str, /, **fields: Unpack[types.SearchVectorStore]
    ) -> types.SearchResults:
        """Search a vector store."""
        response = await self._call("POST", f"/v1/vector_stores/{segment(id)}/search", json=fields)
        return cast(types.SearchResults, response.json())

    def list_vector_store_files(
        self,
        id: str,
        /,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
        filter: types.FileStatus | None = None,
    ) -> AsyncIterator[types.VectorStoreFile]:
        """List a vector store's files."""
        return self._items(
            f"/v1/vector_stores/{segment(id)}/files",
            query={"limit": limit, "after": after, "order": order, "filter": filter},
        )

    async def add_vector_store_file(
        self, id: str, /, **fields: Unpack[types.AddVectorStoreFile]
    ) -> types.VectorStoreFile:
        """Add a file to a vector store."""
        response = await self._call("POST", f"/v1/vector_stores/{segment(id)}/files", json=fields)
        return cast(types.VectorStoreFile, response.json())

    async def get_vector_store_file(self, id: str, file_id: str, /) -> types.VectorStoreFile:
        """Get a file of a vector store."""
        response = await self._call("GET", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}")
        return cast(types.VectorStoreFile, response.json())

    async def update_vector_store_file(
        self, id: str, file_id: str, /, **fields: Unpack[types.UpdateVectorStoreFile]
    ) -> types.VectorStoreFile:
        """Replace a file's attributes."""
        response = await self._call(
            "POST", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}", json=fields
        )
        return cast(types.VectorStoreFile, response.json())

    async def remove_vector_store_file(self, id: str, file_id: str, /) -> types.DeletedVectorStoreFile:
        """Remove a file from a vector store."""
        response = await self._call("DELETE", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}")
        return cast(types.DeletedVectorStoreFile, response.json())

    async def get_vector_store_file_content(self, id: str, file_id: str, /) -> types.VectorStoreFileContent:
        """Get the text that was read from a file."""
        response = await self._call(
            "GET", f"/v1/vector_stores/{segment(id)}/files/{segment(file_id)}/content"
        )
        return cast(types.VectorStoreFileContent, response.json())

    async def add_file_batch(self, id: str, /, **fields: Unpack[types.AddFileBatch]) -> types.FileBatch:
        """Add many files to a vector store."""
        response = await self._call("POST", f"/v1/vector_stores/{segment(id)}/file_batches", json=fields)
        return cast(types.FileBatch, response.json())

    async def get_file_batch(self, id: str, batch_id: str, /) -> types.FileBatch:
        """Get a batch of files."""
        response = await self._call(
            "GET", f"/v1/vector_stores/{segment(id)}/file_batches/{segment(batch_id)}"
        )
        return cast(types.FileBatch, response.json())

    async def cancel_file_batch(self, id: str, batch_id: str, /) -> types.FileBatch:
        """Cancel a batch of files."""
        response = await self._call(
            "POST", f"/v1/vector_stores/{segment(id)}/file_batches/{segment(batch_id)}/cancel"
        )
        return cast(types.FileBatch, response.json())

    def list_files_of_batch(
        self,
        id: str,
        batch_id: str,
        /,
        *,
        limit: int | None = None,
        after: str | None = None,
        order: Literal["asc", "desc"] | None = None,
        filter: types.FileStatus | None = None,
    ) -> AsyncIterator[types.VectorStoreFile]:
        """List a batch's files."""
        return self._items(
            f"/v1/vector_stores/{segment(id)}/file_batches/{segment(batch_id)}/files",
            query={"limit": limit, "after": after, "order": order, "filter": filter},
        )

    async def get_me(self) -> types.Identity:
        """Get the caller."""
        response = await self._call("GET", "/v1/me")
        return cast(types.Identity, response.json())

    def list_credentials(self) -> AsyncIterator[types.Credential]:
        """List credentials."""
        return self._items("/v1/credentials")

    async def put_credential(self, name: str, /, **fields: Unpack[types.PutCredential]) -> types.Credential:
        """Store a credential."""
        response = await self._call("PUT", f"/v1/credentials/{segment(name)}", json=fields)
        return cast(types.Credential, response.json())

    async def delete_credential(self, name: str, /) -> None:
        """Delete a credential."""
        await self._call("DELETE", f"/v1/credentials/{segment(name)}")

    async def begin_sign_in(self, name: str, /) -> types.SignIn:
        """Begin a sign-in."""
        response = await self._call("POST", f"/v1/credentials/{segment(name)}/authorize")
        return cast(types.SignIn, response.json())

    async def confirm_sign_in(self, name: str, /, **fields: Unpack[types.ConfirmSignIn]) -> types.Credential:
        """Confirm a sign-in."""
        response = await self._call("POST", f"/v1/credentials/{segment(name)}/confirm", json=fields)
        return cast(types.Credential, response.json())

    def get_usage(
        self,
        *,
        from_: str | None = None,
        to: str | None = None,
        group_by: str | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.UsageRow]:
        """Get usage."""
        return self._items(
            "/v1/usage", query={"from": from_, "to": to, "group_by": group_by, "cursor": cursor}
        )

    async def get_quota(self, owner: str, /) -> types.QuotaStatus:
        """Get an owner's quota."""
        response = await self._call("GET", f"/v1/owners/{segment(owner)}/quota")
        return cast(types.QuotaStatus, response.json())

    async def put_quota(self, owner: str, /, **fields: Unpack[types.Quota]) -> types.QuotaStatus:
        """Set an owner's quota."""
        response = await self._call("PUT", f"/v1/owners/{segment(owner)}/quota", json=fields)
        return cast(types.QuotaStatus, response.json())

    async def export_owner(self, owner: str, /) -> bytes:
        """Export an owner's data."""
        response = await self._call("GET", f"/v1/owners/{segment(owner)}/export")
        return response.content

    async def erase_owner(self, owner: str, /) -> bool:
        """Erase an owner's data."""
        response = await self._call("DELETE", f"/v1/owners/{segment(owner)}")
        return response.status_code == 204

    def list_keys(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Key]:
        """List keys."""
        return self._items("/v1/keys", query={"limit": limit, "cursor": cursor})

    async def create_key(self, **fields: Unpack[types.CreateKey]) -> types.CreatedKey:
        """Create a key."""
        response = await self._call("POST", "/v1/keys", json=fields)
        return cast(types.CreatedKey, response.json())

    async def delete_key(self, id: str, /) -> None:
        """Delete a key."""
        await self._call("DELETE", f"/v1/keys/{segment(id)}")

    async def get_block(self, owner: str, /) -> types.Block:
        """Get an owner's block."""
        response = await self._call("GET", f"/v1/owners/{segment(owner)}/block")
        return cast(types.Block, response.json())

    async def block_owner(self, owner: str, /) -> None:
        """Block an owner."""
        await self._call("PUT", f"/v1/owners/{segment(owner)}/block")

    async def unblock_owner(self, owner: str, /) -> None:
        """Lift an owner's block."""
        await self._call("DELETE", f"/v1/owners/{segment(owner)}/block")

    def list_tenants(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Tenant]:
        """List tenants."""
        return self._items("/v1/tenants", query={"limit": limit, "cursor": cursor})

    async def get_tenant(self, tenant: str, /) -> types.Tenant:
        """Get a tenant."""
        response = await self._call("GET", f"/v1/tenants/{segment(tenant)}")
        return cast(types.Tenant, response.json())

    async def put_tenant(self, tenant: str, /, **fields: Unpack[types.Grants]) -> types.Tenant:
        """Create or change a tenant."""
        response = await self._call("PUT", f"/v1/tenants/{segment(tenant)}", json=fields)
        return cast(types.Tenant, response.json())

    async def erase_tenant(self, tenant: str, /) -> bool:
        """Erase a tenant."""
        response = await self._call("DELETE", f"/v1/tenants/{segment(tenant)}")
        return response.status_code == 204

    async def get_tenant_quota(self, tenant: str, /) -> types.QuotaStatus:
        """Get a tenant's quota."""
        response = await self._call("GET", f"/v1/tenants/{segment(tenant)}/quota")
        return cast(types.QuotaStatus, response.json())

    async def put_tenant_quota(self, tenant: str, /, **fields: Unpack[types.Quota]) -> types.QuotaStatus:
        """Set a tenant's quota."""
        response = await self._call("PUT", f"/v1/tenants/{segment(tenant)}/quota", json=fields)
        return cast(types.QuotaStatus, response.json())

    def list_tenant_credentials(self, tenant: str, /) -> AsyncIterator[types.TenantCredential]:
        """List a tenant's credentials."""
        return self._items(f"/v1/tenants/{segment(tenant)}/credentials")

    async def put_tenant_credential(
        self, tenant: str, name: str, /, **fields: Unpack[types.PutTenantCredential]
    ) -> types.TenantCredential:
        """Store a tenant's credential."""
        response = await self._call(
            "PUT", f"/v1/tenants/{segment(tenant)}/credentials/{segment(name)}", json=fields
        )
        return cast(types.TenantCredential, response.json())

    async def delete_tenant_credential(self, tenant: str, name: str, /) -> None:
        """Delete a tenant's credential."""
        await self._call("DELETE", f"/v1/tenants/{segment(tenant)}/credentials/{segment(name)}")

    async def export_tenant(self, tenant: str, /) -> bytes:
        """Export a tenant's data."""
        response = await self._call("GET", f"/v1/tenants/{segment(tenant)}/export")
        return response.content
