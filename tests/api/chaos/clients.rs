//! Clients that retry and reconnect anywhere, as real ones do behind a load balancer.

use fastrand::Rng;
use tokio::time::{sleep, timeout};

use super::{
    Round,
    workload::{TASKS, steering},
};
use crate::support::*;

const RETRY_DELAY: Duration = Duration::from_millis(50);

/// One run, as its client experienced it.
#[derive(Default)]
pub struct Witnessed {
    pub token: String,
    pub run: String,
    pub thread: String,
    /// The frames of all its connections, joined.
    pub frames: String,
    pub cancelled: bool,
    pub denied: bool,
    pub steered: bool,
}

pub(super) struct User<'a> {
    round: &'a Round<'a>,
    random: Rng,
    /// How long it bears silence before it tries another node. Some are still there when a frozen one wakes.
    patience: Duration,
}

/// Holds conversations until the round is over.
pub(super) async fn converse(round: &Round<'_>, random: Rng) -> Vec<Witnessed> {
    let (mut user, mut witnessed) = (User::new(round, random), Vec::new());
    while round.goes_on() {
        let key = user.random.u64(..).to_string();
        let created =
            user.insist(|node| node.post("/v1/threads", json!({})).header("idempotency-key", &key)).await;
        let thread = id(&created.expect(201));
        for _ in 0..3 {
            // A second run has to queue behind the first.
            let mut runs = Vec::new();
            for _ in 0..user.random.usize(1..=2) {
                runs.push(user.start(&thread).await);
            }
            for mut run in runs {
                within(&format!("run {} to end", run.run), user.follow(&mut run)).await;
                witnessed.push(run);
            }
        }
    }
    witnessed
}

impl<'a> User<'a> {
    pub fn new(round: &'a Round<'a>, mut random: Rng) -> Self {
        Self { round, patience: Duration::from_secs(random.u64(1..8)), random }
    }

    fn any_node(&mut self) -> Client {
        let site = self.random.choice(&self.round.sites).unwrap();
        site.node.via(site.front.address())
    }

    /// Sends a request until some node answers it with anything but a 503.
    pub async fn insist(&mut self, request: impl Fn(&Client) -> Call) -> Response {
        let attempts = async {
            loop {
                match timeout(self.patience, request(&self.any_node()).try_send()).await {
                    Ok(Ok(response)) if response.status != 503 => return response,
                    _ => sleep(RETRY_DELAY).await,
                }
            }
        };
        within("any node to answer", attempts).await
    }

    async fn start(&mut self, thread: &str) -> Witnessed {
        let number = self.round.runs.next();
        let (task, token) = (TASKS[number as usize % TASKS.len()], format!("r{number}"));
        let (path, body) = (
            format!("/v1/threads/{thread}/runs"),
            json!({"input": format!("{task} {token}"), "background": true}),
        );
        let run = self.insist(|node| node.post(&path, body.clone()).header("idempotency-key", &token)).await;
        Witnessed { token, run: id(&run.expect(202)), thread: thread.into(), ..Witnessed::default() }
    }

    /// Reads the run to its end, answers its pause or its sub-agent's, and now and then cancels or steers it.
    async fn follow(&mut self, run: &mut Witnessed) {
        let cancel_at = (self.random.u8(..8) == 0).then(|| self.random.u64(1..20));
        let steer_at = (self.random.u8(..4) == 0).then(|| self.random.u64(4..20));
        let path = format!("/v1/runs/{}", run.run);
        let mut cursor = 0;
        loop {
            let request =
                self.any_node().get(format!("{path}/events")).header("last-event-id", cursor.to_string());
            match timeout(self.patience, request.try_stream()).await {
                Ok(Ok(Ok(mut stream))) => {
                    while let Ok(Some(event)) = timeout(self.patience, stream.next()).await {
                        cursor = event["seq"].as_u64().unwrap();
                        if Some(cursor) == cancel_at {
                            run.cancelled = true;
                            self.insist(|node| node.post(format!("{path}/cancel"), json!({})))
                                .await
                                .expect(200);
                        } else if Some(cursor) == steer_at {
                            self.steer(run).await;
                        }
                        if event["pending_actions"][0].is_object() && !run.cancelled {
                            run.denied = self.random.u8(..3) == 0;
                            self.answer(&path, &event["pending_actions"][0], !run.denied).await;
                        }
                    }
                    run.frames += &stream.raw();
                }
                Ok(Ok(Err(response))) => return drop(response.expect(204)),
                _ => {}
            }
            sleep(RETRY_DELAY).await;
        }
    }

    /// The message may come too late for this run, and then joins the next or becomes one.
    async fn steer(&mut self, run: &mut Witnessed) {
        let (path, input) = (format!("/v1/threads/{}/runs", run.thread), steering(&run.token));
        let body = json!({"input": input, "on_busy": "steer", "background": true});
        self.insist(|node| node.post(&path, body.clone()).header("idempotency-key", &input))
            .await
            .expect(202);
        run.steered = true;
    }

    async fn answer(&mut self, run_path: &str, pending: &Value, approved: bool) {
        let body = json!({"actions": [{"tool_call_id": pending["tool_call_id"], "approved": approved}]});
        let response = self.insist(|node| node.post(format!("{run_path}/actions"), body.clone())).await;
        // An earlier attempt may have been stored without our hearing of it.
        assert!([200, 202, 409].contains(&response.status), "{}", response.text());
    }
}
