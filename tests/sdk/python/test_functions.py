"""Local functions as client tools, and pauses."""

import datetime

import httpx


def confirm():
    return "yes"


def test_a_function_is_declared_by_its_signature_and_called_once(client, model):
    days = []

    def forecast(day: datetime.date, unit: str = "C"):
        """The weather of a day."""
        days.append(day)
        return {"day": day, "unit": unit}

    model.calls("forecast", day="2026-05-17")
    model.says("Sunny")
    run = client.run(input="Hi", functions=[forecast])
    assert run.wait()["output"] == "Sunny"
    assert model.saw()[-1] == 'tool: {"day":"2026-05-17","unit":"C"}'
    [declared] = [it["function"] for it in model.requests[0]["tools"] if it["function"]["name"] == "forecast"]
    assert (declared["description"], declared["parameters"]["required"]) == ("The weather of a day.", ["day"])

    assert client.follow(run.id, functions=[forecast]).wait()["output"] == "Sunny"
    assert days == [datetime.date(2026, 5, 17)]


def test_the_model_is_told_what_a_function_raises(client, model):
    async def locate():
        raise PermissionError("no GPS")

    model.calls("locate")
    model.says("Sorry")
    errors = [it["error"] for it in client.run(input="Hi", functions=[locate]) if it["kind"] == "tool_error"]
    assert errors == ["PermissionError: no GPS"]


def test_a_later_reader_answers_a_tool_of_the_file(client, model):
    model.calls("confirm")
    model.says("Done")
    run = client.run(input="Hi")
    assert run.wait()["status"] == "paused"
    assert client.follow(run.id, after=run.cursor, functions=[confirm]).wait()["output"] == "Done"
    assert model.saw()[-1] == "tool: yes"
    assert client.follow(run.id).wait()["status"] == "completed"


def test_an_approval_waits_for_you_and_the_functions_fill_in_the_rest(client, model):
    calls = [
        {"index": index, "id": name, "function": {"name": name, "arguments": "{}"}}
        for index, name in enumerate(["erase", "confirm"])
    ]
    model.says({"tool_calls": calls})
    model.says("Erased")
    run = client.run(input="Hi", functions=[confirm], client_tools=[])
    assert [it["type"] for it in run.wait()["pending_actions"]] == ["approval", "client_tool"]
    run.answer([{"tool_call_id": "erase", "approved": True}])
    assert run.wait()["output"] == "Erased"
    assert model.saw()[-2:] == ["tool: done", "tool: yes"]


def test_a_sub_agents_pauses_are_answered_as_the_runs_own(client, model):
    model.calls("default", input="Ask")
    model.calls("confirm")
    model.calls("erase")
    model.says("Erased")
    model.says("Done")
    run = client.run(agent="boss", input="Hi", functions=[confirm], client_tools=[])
    [action] = run.wait()["pending_actions"]
    assert (action["tool_name"], model.saw()[-1]) == ("erase", "tool: yes")
    run.answer([{"tool_call_id": action["tool_call_id"], "approved": True}])
    assert run.wait()["output"] == "Done"


def test_an_answer_whose_reply_is_lost_does_no_harm(connect, model):
    answers = []

    def lose(request):
        if request.url.path.endswith("/actions"):
            answers.append(request)
            return httpx.Response(504) if len(answers) == 1 else None

    model.calls("confirm")
    model.says("Done")
    assert connect(lose).run(input="Hi", functions=[confirm], client_tools=[]).wait()["output"] == "Done"
    assert len(answers) == 2
