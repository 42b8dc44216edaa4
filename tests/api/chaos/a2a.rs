//! A client of Runwire's A2A routes. It sends its message again, to any node, until the task has ended.

use tokio::time::sleep;

use super::{
    clients::Witnessed,
    tasks::{self, Told},
    user::{RETRY_DELAY, User, despite_faults},
};
use crate::{a2a::says, support::*};

/// A2A's code for an answer to a task that waits for none.
const UNSUPPORTED_OPERATION: i32 = -32004;

pub async fn ask(user: &mut User<'_>, run: &mut Witnessed, chat: &str) -> Told {
    let question = says(&run.input(), json!({"contextId": chat}));
    let attempts = async {
        loop {
            let response = send(user, run, &question).await;
            let task = &response.json()["result"]["task"];
            assert!(task.is_object(), "{} to {question}", response.text());
            assert!(run.run.is_empty() || task["id"] == run.run, "a second run for {question}");
            run.run = id(task);
            run.thread = response.header("runwire-thread-id").unwrap().into();
            match crate::a2a::state(task) {
                "COMPLETED" => return Told::Answer(text(&task["artifacts"][0]["parts"][0]["text"]).into()),
                "FAILED" => return Told::Failure,
                "INPUT_REQUIRED" => answer(user, run, task).await,
                // A node that stops answers with the task as it stands.
                "SUBMITTED" | "WORKING" => sleep(RETRY_DELAY).await,
                _ => panic!("nobody asked for the state of {task}"),
            }
        }
    };
    despite_faults("an A2A task to end", attempts).await
}

async fn answer(user: &mut User<'_>, run: &Witnessed, task: &Value) {
    let pending = &task["status"]["message"]["parts"][1]["data"]["pending_actions"][0];
    let words = match text(&pending["type"]) {
        "client_tool" => format!("/locate {}", run.token),
        _ if run.denies => "no".into(),
        _ => "yes".into(),
    };
    let error = &send(user, run, &says(&words, json!({"taskId": run.run}))).await.json()["error"];
    // An earlier copy may have been stored without our hearing of it.
    let is_late = error["code"] == UNSUPPORTED_OPERATION || error["data"][0]["reason"] == "NOT_PAUSED";
    assert!(error.is_null() || is_late, "{error}, for an answer to {task}");
}

async fn send(user: &mut User<'_>, run: &Witnessed, params: &Value) -> Response {
    let path = format!("/v1/agents/{}/a2a", run.agent);
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": params});
    let with_context = tasks::with_context(user, run);
    loop {
        let response = user.insist(|node| with_context(node).post(&path, body.clone())).await;
        if !tasks::is_for_another_node(&response.expect(200)["error"]) {
            return response;
        }
        sleep(RETRY_DELAY).await;
    }
}
