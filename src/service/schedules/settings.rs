//! Checks what a request asks of a schedule, and applies it.

use chrono::{DateTime, Datelike};
use serde_json::{Value, json};

use crate::{
    cpu,
    domain::{CreateRun, Json, KeyName, OnBusy, Owner, Permission, ThreadId, Timestamp, cron, to_stored},
    service::{Caller, Error, Result, Service, rights::Right, validate},
    store::ScheduleSettings,
};

const MAX_RUN_BYTES: usize = 256 * 1024;
const PREVIEWED_TIMES: usize = 5;
/// A client's "now" is past when it arrives.
const LATE_AT_MILLIS: u64 = 10_000;

/// A field that is `None` stays as it is.
pub struct ScheduleChange {
    pub cron: Option<String>,
    pub timezone: Option<String>,
    pub at: Option<Timestamp>,
    pub thread_id: Option<Option<ThreadId>>,
    pub run: Option<CreateRun>,
    pub metadata: Option<Json>,
    pub paused: Option<bool>,
}

impl ScheduleChange {
    pub(super) fn only_pauses_or_resumes(&self) -> bool {
        matches!(
            self,
            Self {
                cron: None,
                timezone: None,
                at: None,
                thread_id: None,
                run: None,
                metadata: None,
                paused: _
            }
        )
    }
}

impl Service {
    /// The next times of a cron expression.
    pub fn preview_schedule(
        &self,
        caller: &Caller,
        cron: &str,
        timezone: Option<&str>,
    ) -> Result<Vec<Timestamp>> {
        caller.ensure(Right::Granted(Permission::Schedules), "schedules")?;
        let next = |after| cron::next_time(cron, timezone.unwrap_or("UTC"), after);
        cpu::blocking(|| {
            let first = next(Timestamp::now()).map_err(Error::Invalid)?;
            Ok(std::iter::successors(Some(first), |last| next(*last).ok()).take(PREVIEWED_TIMES).collect())
        })
    }

    /// `last_time` is the latest time that has fired.
    pub(super) async fn apply(
        &self,
        caller: &Caller,
        owner: &Owner,
        mut settings: ScheduleSettings,
        last_time: Option<Timestamp>,
        change: &ScheduleChange,
    ) -> Result<ScheduleSettings> {
        set_times(&mut settings, last_time, change)?;
        let caller = &self.enter_tenant_of(caller.clone(), owner).await?;
        let is_only_a_pause = change.only_pauses_or_resumes() && change.paused != Some(false);
        settings.paused = change.paused.unwrap_or(settings.paused);
        if !settings.paused {
            settings.paused_reason = None;
        }
        if change.paused == Some(true)
            && owner.is_end_user()
            && !settings.by_end_user
            && !caller.is_end_user()
        {
            // A pause with a reason is not the end user's to undo.
            settings.paused_reason.get_or_insert_with(|| "the backend has paused it".into());
        }
        settings.thread_id = change.thread_id.unwrap_or(settings.thread_id);
        if change.metadata.is_some() {
            settings.metadata = validate::metadata(change.metadata.clone())?;
        }
        let checked = match &change.run {
            Some(run) => self.set_run(caller, owner, &mut settings, run).await,
            None if is_only_a_pause => Ok(()),
            None => self.renew_rights(caller, owner, &mut settings).await,
        };
        checked.map_err(|error| match error {
            Error::Invalid(cause) => Error::Invalid(format!("in `run`, {cause}")),
            other => other,
        })?;
        if to_stored(&settings.run).len() > MAX_RUN_BYTES {
            return Err(Error::invalid(
                "run: must be at most 256 KiB as JSON; attach a large file by its file_id",
            ));
        }
        Ok(settings)
    }

    /// A changed schedule acts with the access that its maker has now, and not with what they once had. It does not
    /// change hands between an end user and the backend, and an admin takes it over only from a key that is gone.
    async fn renew_rights(
        &self,
        caller: &Caller,
        owner: &Owner,
        settings: &mut ScheduleSettings,
    ) -> Result<()> {
        if settings.by_end_user != caller.is_end_user() {
            return Ok(());
        }
        let mut maker = caller.clone();
        if !caller.is_end_user() {
            let set_by = settings.set_by(owner);
            let is_own = caller.holder() == Some(owner.name())
                && !caller.has_token()
                && caller.may_use_settings(set_by);
            if !is_own && settings.key_name.is_some() {
                maker = self.maker_of_schedule(owner, false, settings.key()).await?.unwrap_or(maker);
            }
            maker.ensure_may_use_settings(set_by, "taking over this schedule")?;
            if maker.has_token() {
                return Err(needs_key());
            }
            maker.context.clone_from(&settings.context);
        }
        let run: CreateRun =
            serde_json::from_value(json!(settings.run)).map_err(|error| Error::invalid(error.to_string()))?;
        settings.needs = self.check_run(&maker, owner, settings.thread_id, run.into_request()).await?.needs();
        settings.take_rights_of(&maker);
        Ok(())
    }

    /// The rights and the context are those of whoever sends the run, so nobody can borrow another's. But an end user's
    /// schedule stays theirs when the backend corrects it, and so stays within their rights.
    async fn set_run(
        &self,
        caller: &Caller,
        owner: &Owner,
        settings: &mut ScheduleSettings,
        run: &CreateRun,
    ) -> Result<()> {
        if !matches!(run.on_busy, None | Some(OnBusy::Queue | OnBusy::Reject | OnBusy::Interrupt)) {
            return Err(Error::invalid("on_busy: must be queue, reject or interrupt in a schedule"));
        }
        let mut caller = caller.clone();
        if !caller.is_end_user() && (settings.by_end_user || caller.has_token()) {
            // Without the token, a firing cannot tell whether its holder is still an admin.
            let is_admins_own = caller.has_token() && caller.holder() == Some(owner.name());
            if !settings.by_end_user && !is_admins_own {
                return Err(needs_key());
            }
            let context = if is_admins_own { caller.context } else { settings.context.clone() };
            let no_access =
                || Error::Forbidden("this is an end user's schedule, and that user has no access".into());
            caller = self.maker_of_schedule(owner, true, None).await?.ok_or_else(no_access)?;
            caller.context = context;
            if is_admins_own {
                caller.ensure(Right::Granted(Permission::Schedules), "schedules")?;
            }
        }
        if let Some(context) = run.context.clone().filter(|context| caller.context.as_ref() != Some(context))
        {
            caller = caller.with_context(context)?;
        }
        validate::metadata(run.metadata.clone())?;
        // A key fires a schedule without an admin's rights.
        let firing = caller.key_name().and_then(|_| caller.clone().firing_for(owner.clone()));
        let spec = self
            .check_run(
                firing.as_ref().unwrap_or(&caller),
                owner,
                settings.thread_id,
                run.clone().into_request(),
            )
            .await?;
        settings.needs = spec.needs();
        let replaced = self.check_scheduled_input(spec, owner, settings.thread_id).await?;
        settings.take_rights_of(&caller);
        let Value::Object(mut fields) = json!(run) else { return Err(Error::Internal) };
        fields.retain(|name, value| !value.is_null() && (name != "context" || !caller.is_end_user()));
        fields.extend(replaced.map(|input| ("input".into(), json!(input))));
        settings.run = fields;
        Ok(())
    }
}

fn needs_key() -> Error {
    Error::Forbidden(
        "a schedule acts with its maker's rights, and an admin's token does not last; use a key".into(),
    )
}

impl ScheduleSettings {
    fn take_rights_of(&mut self, caller: &Caller) {
        self.by_end_user = caller.is_end_user();
        self.key_name = caller.key_name().map(KeyName::to_stored);
        self.context.clone_from(&caller.context);
        self.checked_at = Some(Timestamp::now());
    }
}

/// Times that stay the same keep their `next_run_at`, so a change neither loses a due time nor repeats one.
fn set_times(
    settings: &mut ScheduleSettings,
    last_time: Option<Timestamp>,
    change: &ScheduleChange,
) -> Result<()> {
    let now = Timestamp::now();
    match (&change.cron, change.at) {
        (Some(_), Some(_)) => return Err(Error::invalid("cron, at: give one of them, not both")),
        (None, None) if settings.cron.is_none() && settings.at.is_none() => {
            return Err(Error::invalid("cron, at: give one of them"));
        }
        _ => {}
    }
    let cron = change.cron.as_ref().or(settings.cron.as_ref()).cloned();
    if let Some(cron) = cron
        && change.at.is_none()
    {
        let timezone =
            change.timezone.as_deref().or(settings.timezone.as_deref()).unwrap_or("UTC").to_owned();
        let resumes = settings.paused && change.paused == Some(false);
        if resumes || settings.cron.as_ref() != Some(&cron) || settings.timezone.as_ref() != Some(&timezone) {
            // This node's clock may be behind the database's, by which a time has just fired.
            let after = last_time.map_or(now, |last| last.max(now));
            let next = cpu::blocking(|| cron::next_time(&cron, &timezone, after)).map_err(Error::Invalid)?;
            settings.next_run_at = Some(next);
        }
        settings.cron = Some(cron);
        settings.timezone = Some(timezone);
        settings.at = None;
    } else if change.timezone.is_some() {
        return Err(Error::invalid("timezone: goes with `cron` only; `at` has an offset of its own"));
    } else if let Some(at) = change.at {
        // To the millisecond, as it is shown, so that sending it back changes nothing.
        let at = DateTime::from_timestamp_millis(at.0.timestamp_millis()).filter(|at| at.year() <= 9999);
        let at = Timestamp(at.ok_or_else(|| Error::invalid("at: must be before the year 10000"))?);
        if settings.at != Some(at) {
            if now.millis_since(at) > LATE_AT_MILLIS {
                return Err(Error::invalid(format!(
                    "at: is in the past, and so never fires; it is now {}",
                    now.0
                )));
            }
            settings.cron = None;
            settings.timezone = None;
            settings.at = Some(at);
            settings.next_run_at = Some(at);
        }
    }
    Ok(())
}
