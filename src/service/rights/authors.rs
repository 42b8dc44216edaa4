//! Who is recorded as having written a message, or answered a pause. No request has a field for it.

use super::{Caller, caller::Proof};
use crate::domain::{MessageBody, Owner};

impl Caller {
    /// A key vouches for the user whom it names. Only the operator's can vouch for one who signs in with a token.
    pub(in crate::service) fn author(&self) -> Option<&str> {
        let vouches =
            self.is_operators() || matches!(self.proof, Proof::StoredKey { .. }) && !self.owner.is_end_user();
        self.holder().map(|holder| if vouches { self.owner.name() } else { holder })
    }

    /// A key answers in its own name, unless it only passes on what a user's page has sent.
    pub(in crate::service) fn answerer(&self) -> Option<&str> {
        if self.is_end_user() { self.author() } else { self.holder() }
    }

    /// Whether what the caller sets for this owner is to be kept from the owner's tenant.
    pub(in crate::service) fn is_operator_inside(&self, owner: &Owner) -> bool {
        match self.proof {
            Proof::Parent { by_operator } => by_operator,
            _ => owner.tenant().is_some() && self.is_operators() && !self.is_end_user(),
        }
    }

    /// Marks messages that the caller has sent for a thread of this owner.
    pub(in crate::service) fn sign(&self, owner: &Owner, bodies: &mut [MessageBody]) {
        for body in bodies {
            body.author = self.author().map(Into::into);
            body.by_operator = self.is_operator_inside(owner);
        }
    }
}
