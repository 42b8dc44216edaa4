"""A graph that loops over the model and HTTP tools."""

import json
import os

import httpx
from langchain_core.messages import BaseMessage
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from pydantic import SecretStr

client = httpx.AsyncClient(timeout=None)


async def call_tool(**arguments: object) -> str:
    return (await client.post(os.environ["TOOL_URL"], json=arguments)).text


tools = [
    StructuredTool(
        name=tool["name"],
        description=tool["description"],
        args_schema=tool["parameters"],
        coroutine=call_tool,
    )
    for tool in json.loads(os.environ["TOOLS"])
]
model = ChatOpenAI(
    model="mock", base_url=os.environ["MODEL_URL"], api_key=SecretStr("mock"), streaming=True
).bind_tools(tools)


async def chat(state: MessagesState) -> dict[str, list[BaseMessage]]:
    return {"messages": [await model.ainvoke(state["messages"])]}


graph = (
    StateGraph(MessagesState)
    .add_node("chat", chat)
    .add_node("tools", ToolNode(tools))
    .add_edge(START, "chat")
    .add_conditional_edges("chat", tools_condition)
    .add_edge("tools", "chat")
    .compile()
)
