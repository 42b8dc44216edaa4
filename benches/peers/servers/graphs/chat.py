"""A graph that streams one answer."""

import os

from langchain_core.messages import BaseMessage
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from pydantic import SecretStr

model = ChatOpenAI(model="mock", base_url=os.environ["MODEL_URL"], api_key=SecretStr("mock"), streaming=True)


async def chat(state: MessagesState) -> dict[str, list[BaseMessage]]:
    return {"messages": [await model.ainvoke(state["messages"])]}


graph = StateGraph(MessagesState).add_node("chat", chat).add_edge(START, "chat").compile()
