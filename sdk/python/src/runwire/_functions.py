"""Local functions as client tools."""

import asyncio
import inspect
from collections.abc import Callable, Iterable
from typing import Any, cast

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from .types import Action, PendingAction, ToolSpec

Function = Callable[..., Any]


class Functions:
    def __init__(self, functions: Iterable[Function]) -> None:
        self._functions = {function.__name__: function for function in functions}

    def specs(self) -> list[ToolSpec]:
        return [_spec(name, function) for name, function in self._functions.items()]

    def can_answer(self, action: PendingAction) -> bool:
        return action["type"] == "client_tool" and action["tool_name"] in self._functions

    def call(self, action: PendingAction) -> Action:
        try:
            result = self._start(action)
            return _success(action, asyncio.run(result) if inspect.iscoroutine(result) else result)
        except Exception as error:
            return _failure(action, error)

    async def async_call(self, action: PendingAction) -> Action:
        try:
            # A plain function must not block the event loop.
            result = await asyncio.to_thread(self._start, action)
            return _success(action, await result if inspect.isawaitable(result) else result)
        except Exception as error:
            return _failure(action, error)

    def _start(self, action: PendingAction) -> Any:
        # To validate against a function is to convert the arguments to its annotations, and call it.
        return _adapter(self._functions[action["tool_name"]]).validate_python(action["arguments"])


def _adapter(function: Function) -> TypeAdapter[Any]:
    # It takes a function, though its annotation allows only types.
    return TypeAdapter(cast(Any, function))


def _spec(name: str, function: Function) -> ToolSpec:
    description, parameters = inspect.getdoc(function) or "", _adapter(function).json_schema()
    return {"name": name, "description": description, "parameters": parameters}


def _success(action: PendingAction, result: Any) -> Action:
    return {"tool_call_id": action["tool_call_id"], "result": to_jsonable_python(result, inf_nan_mode="null")}


def _failure(action: PendingAction, error: Exception) -> Action:
    return {"tool_call_id": action["tool_call_id"], "error": f"{type(error).__name__}: {error}"}
