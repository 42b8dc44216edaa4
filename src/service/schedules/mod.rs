//! Schedules: create, read, list, change and delete.

mod firing;
mod settings;

use super::{Caller, Error, IdempotencyKey, Listed, Precondition, Result, Service, rights::Right};
use crate::{
    domain::{Owner, Permission, Schedule, ScheduleId, to_stored},
    store::{ScheduleSettings, StoredSchedule, Transaction, Write},
};

pub use settings::ScheduleChange;

impl Service {
    pub async fn create_schedule(
        &self,
        caller: &Caller,
        new: ScheduleChange,
        key: Option<IdempotencyKey>,
    ) -> Result<Schedule> {
        caller.ensure(Right::Granted(Permission::Schedules), "schedules")?;
        let thread_id = new.thread_id.flatten();
        // An admin may put a schedule on another owner's thread.
        let owner = match thread_id {
            Some(id) => self.thread(caller, id).await?.owner,
            None => caller.owner.clone(),
        };
        let settings = self.apply(caller, &owner, ScheduleSettings::default(), None, &new).await;

        let mut tx = self.store.begin().await?;
        tx.lock_schedules(&owner, thread_id).await?;
        if let Some(key) = &key
            && let Some((earlier, is_repeat)) = tx.schedule_with_key(&owner, key).await?
        {
            tx.rollback().await?;
            return if is_repeat { self.schedule(caller, earlier).await } else { Err(Error::KeyReused) };
        }
        // Only now, since its time may have passed since a repeated request first came.
        let settings = settings?;
        self.ensure_room_for_schedule(&mut tx, &owner).await?;
        self.ensure_storage_in(&mut tx, &owner, to_stored(&settings.run).len()).await?;
        let id = ScheduleId::generate();
        tx.insert_schedule(id, &owner, &settings, key.as_ref()).await?;
        tx.commit().await?;
        self.schedule(caller, id).await
    }

    pub async fn schedule(&self, caller: &Caller, id: ScheduleId) -> Result<Schedule> {
        Ok(shown_to(caller, self.stored_schedule(caller, id).await?.into()))
    }

    pub async fn list_schedules(
        &self,
        caller: &Caller,
        metadata: &[(String, String)],
        after: Option<ScheduleId>,
        limit: i64,
    ) -> Result<Listed<Schedule>> {
        caller.ensure(Right::Granted(Permission::Schedules), "schedules")?;
        let _turn = self.list_turn(caller).await;
        let schedules = self.store.schedules(caller.scope(), metadata, after, limit).await?;
        Ok(schedules.map(|schedule| shown_to(caller, schedule)))
    }

    pub async fn update_schedule(
        &self,
        caller: &Caller,
        id: ScheduleId,
        change: ScheduleChange,
        precondition: &Precondition,
    ) -> Result<Schedule> {
        // Again if a firing or another change comes between the read and the write.
        loop {
            let StoredSchedule { owner, revision, settings, damage, last_outcome, updated_at, .. } =
                self.stored_schedule(caller, id).await?;
            precondition.check(Some(&Schedule::tag(updated_at)))?;
            let is_harmless = change.only_pauses_or_resumes() && settings.paused_reason.is_none();
            if !caller.may_use_settings(settings.set_by(&owner)) && !is_harmless {
                let (whose, who) = if caller.is_end_user() {
                    ("a key", "an end user")
                } else {
                    ("the operator", "a tenant")
                };
                return Err(Error::Forbidden(format!(
                    "this schedule has the rights of {whose}; {who} may only pause it, undo a pause, or delete it"
                )));
            }
            if let Some(damage) = damage
                && change.run.is_none()
            {
                return Err(Error::invalid(format!("run: send it again, since the {damage}")));
            }
            if let Some(Some(thread_id)) = change.thread_id
                && self.thread(caller, thread_id).await?.owner != owner
            {
                return Err(Error::invalid("thread_id: must be a thread of the schedule's owner"));
            }
            let was_finished = settings.next_run_at.is_none();
            let last_time = last_outcome.map(|outcome| outcome.scheduled_at);
            let settings = self.apply(caller, &owner, settings, last_time, &change).await?;

            let mut tx = self.store.begin().await?;
            tx.lock_schedules(&owner, settings.thread_id).await?;
            if was_finished && settings.next_run_at.is_some() {
                self.ensure_room_for_schedule(&mut tx, &owner).await?;
            }
            if change.run.is_some() {
                self.ensure_storage_in(&mut tx, &owner, to_stored(&settings.run).len()).await?;
            }
            let write = tx.update_schedule(id, revision, &settings).await?;
            tx.commit().await?;
            if write == Write::Stored {
                return self.schedule(caller, id).await;
            }
        }
    }

    /// Its runs stay, and one that is under way goes on.
    pub async fn delete_schedule(&self, schedule: &Schedule, precondition: &Precondition) -> Result<()> {
        precondition.check(Some(&Schedule::tag(schedule.updated_at)))?;
        let unless_changed = precondition.if_match.is_some().then_some(schedule.updated_at);
        if self.store.delete_schedule(schedule.id, unless_changed).await? == Write::Stored {
            Ok(())
        } else {
            precondition.check(None)
        }
    }

    /// Another owner's schedule looks as if it were not there. A function that takes a [`Schedule`] relies on
    /// this check.
    async fn stored_schedule(&self, caller: &Caller, id: ScheduleId) -> Result<StoredSchedule> {
        caller.ensure(Right::Granted(Permission::Schedules), "schedules")?;
        Some(self.store.schedule(id).await?)
            .filter(|schedule| caller.sees(&schedule.owner))
            .ok_or(Error::NotFound("schedule"))
    }

    async fn ensure_room_for_schedule(&self, tx: &mut Transaction, owner: &Owner) -> Result<()> {
        let limit = self.config.limits.schedules_per_owner;
        if tx.count_unfinished_schedules(owner).await? >= limit as i64 {
            return Err(Error::TooManySchedules(limit));
        }
        Ok(())
    }
}

fn shown_to(caller: &Caller, schedule: Schedule) -> Schedule {
    if caller.may_use_settings(schedule.set_by) { schedule } else { schedule.redacted() }
}
