//! Skills: a tenant's own, those on the server's disk, and those that the operator has stored. A name is sought in
//! that order. They are instructions, so only admins read and change them.

mod write;

use anyhow::{Context, anyhow, ensure};

pub use self::write::SkillUpload;
use super::{Caller, Error, IdPage, Listed, Result, Service};
use crate::{
    cpu,
    domain::{Pattern, RunSkill, Skill, SkillId, SkillVersion, SkillVersionId, Tenant},
    shares::Held,
    skill,
};

/// A skill's files are in memory as they are, as a zip, and on their way to or from Postgres.
const COPIES_IN_MEMORY: usize = 3;

impl Service {
    /// Another tenant's skill looks as if it were not there. A function that takes a [`Skill`] relies on this check.
    pub async fn skill(&self, caller: &Caller, id: SkillId) -> Result<Skill> {
        caller.ensure_admin()?;
        self.store.skill(caller.tenant_name(), id).await?.ok_or(Error::NotFound("skill"))
    }

    pub async fn list_skills(&self, caller: &Caller, page: IdPage<SkillId>) -> Result<Listed<Skill>> {
        caller.ensure_admin()?;
        Ok(self.store.skills(caller.tenant_name(), page).await?)
    }

    pub async fn skill_version(&self, skill: &Skill, version: i32) -> Result<SkillVersion> {
        self.store.skill_version(skill.id, version).await?.ok_or(Error::NotFound("version"))
    }

    pub async fn list_skill_versions(
        &self,
        skill: &Skill,
        page: IdPage<SkillVersionId>,
    ) -> Result<Listed<SkillVersion>> {
        Ok(self.store.skill_versions(skill.id, page).await?)
    }

    pub async fn zip_skill(&self, caller: &Caller, version: &SkillVersion) -> Result<Vec<u8>> {
        let _turn = self.list_turn(caller).await;
        let sizes = self.store.skill_paths(version.id).await?.into_iter().map(|(_, size)| size as usize);
        let _memory = self.hold_skill_memory(sizes.sum())?;
        let files = self.store.skill_files(version.id).await?;
        Ok(cpu::blocking(|| skill::to_zip(&version.name, files)))
    }

    fn hold_skill_memory(&self, bytes: usize) -> Result<Held> {
        let needed = COPIES_IN_MEMORY * bytes;
        if needed > self.runtime.memory.largest_run() {
            return Err(Error::InputTooLarge(self.config.limits.memory_bytes));
        }
        let held = self.runtime.memory.nothing();
        if held.try_reach(needed) { Ok(held) } else { Err(Error::NoMemory) }
    }

    /// Looks up the current versions of an agent's skills, and returns them with the names that were not found. Without
    /// a `tenant`, they are sought among the operator's alone.
    pub(super) async fn find_skills(
        &self,
        tenant: Option<&Tenant>,
        names: &[String],
    ) -> Result<(Vec<RunSkill>, Vec<String>)> {
        let mut wanted: Vec<&str> = names.iter().map(String::as_str).collect();
        let mut found = Vec::new();
        if let Some(tenant) = tenant {
            found = self.store.default_skill_versions(Some(&tenant.name), &wanted).await?;
            wanted.retain(|name| {
                found.iter().all(|own| own.name != *name) && Pattern::any_matches(&tenant.skills, name)
            });
        }
        found.extend(wanted.iter().filter_map(|name| Some(self.config.skills.get(*name)?.version.clone())));
        wanted.retain(|name| !self.config.skills.contains_key(*name));
        found.extend(self.store.default_skill_versions(None, &wanted).await?);

        found.sort_by_key(|skill| names.iter().position(|name| *name == skill.name));
        let missing =
            names.iter().filter(|name| found.iter().all(|skill| skill.name != **name)).cloned().collect();
        Ok((found, missing))
    }

    /// Copies the skills on this node's disk to the store, so that a run keeps its versions on any node and through a deploy.
    pub async fn store_folder_skills(&self) -> anyhow::Result<()> {
        for skill in self.config.skills.values() {
            let id = skill.version.version_id;
            let folder = skill.folder.display();
            if self.store.skill_paths(id).await?.is_empty() {
                let bundle = skill::read_folder(&skill.folder).map_err(|cause| anyhow!(cause))?;
                ensure!(bundle.content_id() == id, "{folder} has changed during the start; start again");
                self.store
                    .store_folder_skill(id, &bundle)
                    .await
                    .with_context(|| format!("cannot store {folder}"))?;
            }
        }
        Ok(())
    }
}
