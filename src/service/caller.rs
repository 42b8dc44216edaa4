//! Who is asking, and what they may do.

use super::{Error, Result};
use crate::{
    config::Auth,
    domain::{Json, MessageBody, Owner, Role, RunSpec},
};

#[derive(Clone)]
pub struct Caller {
    /// Owns what the caller creates.
    pub owner: Owner,
    pub access: Access,
    /// The trusted context of the caller's runs: an end user's claims, or what a key's holder has sent.
    pub context: Option<Json>,
    /// The trace that the caller's runs continue.
    pub traceparent: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// The bearer of a JWT.
    EndUser,
    /// The bearer of a key, or anyone while authentication is off.
    Backend,
    Admin,
}

impl Caller {
    pub fn new(owner: Owner, access: Access) -> Self {
        Self { owner, access, context: None, traceparent: None }
    }

    /// An admin who acts for an owner has that owner's rights and no more.
    pub fn acting_for(self, owner: Owner) -> Result<Self> {
        match self.access {
            Access::Admin => Ok(Self { owner, access: Access::Backend, ..self }),
            _ if owner == self.owner => Ok(self),
            _ => Err(Error::Forbidden("Runwire-Owner: only an admin key may act for another owner".into())),
        }
    }

    pub fn with_context(self, context: Json) -> Result<Self> {
        if self.access == Access::EndUser {
            return Err(Error::Forbidden(
                "context: only the holder of a key may set it; an end user's comes from the token".into(),
            ));
        }
        Ok(Self { context: Some(context), ..self })
    }

    /// The owner to whom lists are narrowed, if any.
    pub(super) fn scope(&self) -> Option<&Owner> {
        (self.access != Access::Admin).then_some(&self.owner)
    }

    pub(super) fn sees(&self, owner: &Owner) -> bool {
        self.scope().is_none_or(|own| own == owner)
    }

    /// Without authentication there are no admins, and everybody is the operator.
    pub(super) fn is_admin(&self, auth: &Auth) -> bool {
        !auth.is_on() || self.access == Access::Admin
    }

    /// The agents that the caller may see and start, if not all.
    pub(super) fn agents<'a>(&self, auth: &'a Auth) -> Option<&'a [String]> {
        auth.jwt.as_ref().filter(|_| self.access == Access::EndUser)?.agents.as_deref()
    }

    pub(super) fn may_use_agent(&self, auth: &Auth, name: &str) -> bool {
        self.agents(auth).is_none_or(|names| names.iter().any(|allowed| allowed == name))
    }

    pub(super) fn ensure_admin(&self, auth: &Auth) -> Result<()> {
        if !self.is_admin(auth) {
            return Err(Error::Forbidden("this needs a key with `admin = true`".into()));
        }
        Ok(())
    }

    /// Whether the caller may send this field of a run. An end user may send only those in `allow`.
    fn may_override(&self, auth: &Auth, name: &str) -> bool {
        self.access != Access::EndUser
            || auth.jwt.iter().flat_map(|jwt| &jwt.allow).any(|allowed| allowed == name)
    }

    pub(super) fn ensure_may_schedule(&self, auth: &Auth) -> Result<()> {
        if !self.may_override(auth, "schedules") {
            return Err(Error::Forbidden(
                "an end user may not use schedules; add \"schedules\" to `allow` under [auth.jwt]".into(),
            ));
        }
        Ok(())
    }

    pub(super) fn ensure_may_start(&self, auth: &Auth, spec: &RunSpec) -> Result<()> {
        let adds_instructions =
            spec.additional_instructions.is_some() && !self.may_override(auth, "instructions");
        let overrides = [
            ("model", spec.model.is_some()),
            ("instructions", spec.instructions.is_some()),
            ("additional_instructions", adds_instructions),
            ("temperature", spec.temperature.is_some()),
            ("max_tokens", spec.max_tokens.is_some()),
            ("max_iterations", spec.max_iterations.is_some()),
            ("reasoning", spec.reasoning.is_some()),
            ("client_tools", !spec.client_tools.is_empty()),
            ("response_schema", spec.response_schema.is_some()),
            ("tools", spec.only_tools.is_some()),
            ("agent_version", spec.agent_version.is_some()),
        ];
        match overrides.into_iter().find(|(name, sent)| *sent && !self.may_override(auth, name)) {
            Some((name, _)) => Err(not_allowed(name, name)),
            // A chat keeps only the results that are stored already, or are the client's to give.
            None => self.ensure_may_write(auth, spec.preamble.iter().filter(|body| body.role != Role::Tool)),
        }
    }

    /// A model trusts a `system` or a `tool` message as the operator's word, so each is `instructions`
    /// by another way.
    pub(super) fn ensure_may_write<'a>(
        &self,
        auth: &Auth,
        messages: impl IntoIterator<Item = &'a MessageBody>,
    ) -> Result<()> {
        let is_trusted = |body: &MessageBody| matches!(body.role, Role::System | Role::Tool);
        if !self.may_override(auth, "instructions") && messages.into_iter().any(is_trusted) {
            return Err(not_allowed("a `system` or `tool` message", "instructions"));
        }
        Ok(())
    }
}

fn not_allowed(what: &str, name: &str) -> Error {
    let fix = format!("leave it out, or add \"{name}\" to `allow` under [auth.jwt]");
    Error::Forbidden(format!("{what}: an end user may not send this; {fix}"))
}
