//! A run's structured output as the one call that the client has forced.

use super::{
    client_run::{ClientRun, send_whole_call},
    wire::Call,
};
use crate::{
    domain::{RunId, StopReason},
    http::protocols::translate::{Frames, Translator},
    service::segment::{Ending, Item},
};

pub struct ForcedCall {
    pub client: ClientRun,
    pub run: RunId,
    /// It is sent only at the end, when its arguments are known to fit the tool's schema.
    pub call: Call,
}

impl Translator for ForcedCall {
    fn start(&mut self, out: &mut Frames) {
        self.client.start(out);
    }

    fn translate(&mut self, item: Item, out: &mut Frames) {
        let failure = |reason: StopReason| Ending::Failed {
            code: reason.into(),
            message: "the run ended before the model had made the call".into(),
        };
        match item {
            Item::Text { text, .. } => self.call.function.arguments = text,
            Item::End(ending @ Ending::Completed(StopReason::Stop), _) => {
                send_whole_call(&self.run.to_string(), &self.call, out);
                self.client.end(&ending, out);
            }
            Item::End(Ending::Completed(reason), _) => self.client.end(&failure(reason), out),
            Item::End(Ending::Cancelled, _) => self.client.end(&failure(StopReason::Cancelled), out),
            Item::End(ending, _) => self.client.end(&ending, out),
            _ => {}
        }
    }
}
