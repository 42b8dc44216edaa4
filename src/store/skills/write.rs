//! Storing and deleting skills. Whoever changes an owner's skills or contents holds that owner's lock.

use super::{owner_of, select_skills};
use crate::{
    domain::{Owner, Skill, SkillId, SkillVersion, SkillVersionId},
    skill::Bundle,
    store::{
        Store, Transaction,
        db::{Result, column},
    },
};

const LOCK: &str = "SELECT pg_advisory_xact_lock(hashtextextended('runwire skills ' || $1, 0))";

/// These remove all skills of the owner `$1`.
pub const ERASE_SKILLS: [&str; 4] = [
    LOCK,
    "DELETE FROM runwire.skill_versions WHERE starts_with(owner, chr(31)) AND split_part(owner, chr(31), 2) = split_part($1, chr(31), 2) AND owner = $1",
    "DELETE FROM runwire.skills WHERE owner = $1",
    // Any other owner's contents are of workspaces, which may be newer than the erasure.
    "DELETE FROM runwire.contents WHERE owner = $1 AND $1 = runwire.tenant_of($1)",
];

impl Store {
    /// Begins a transaction that holds the lock.
    pub async fn lock_skills(&self, tenant: Option<&str>) -> Result<Transaction> {
        self.lock_skills_of(&owner_of(tenant)).await
    }

    async fn lock_skills_of(&self, owner: &Owner) -> Result<Transaction> {
        let mut tx = self.begin().await?;
        sqlx::query(LOCK).bind(owner).execute(&mut *tx.0).await?;
        Ok(tx)
    }

    /// Stores a skill from the node's disk under an id that stands for its content, unless another node has.
    pub async fn store_folder_skill(&self, id: SkillVersionId, bundle: &Bundle) -> Result<()> {
        let mut tx = self.lock_skills(None).await?;
        let insert = sqlx::query(
            "INSERT INTO runwire.skill_versions (id, owner, name, description) VALUES ($1, '', $2, $3) ON CONFLICT DO NOTHING",
        );
        if insert
            .bind(id)
            .bind(&bundle.name)
            .bind(&bundle.description)
            .execute(&mut *tx.0)
            .await?
            .rows_affected()
            > 0
        {
            tx.insert_skill_files(&owner_of(None), id, bundle).await?;
        }
        tx.commit().await
    }

    /// Deleted versions that no unfinished run can have. A run that was being admitted at the deletion is stored within
    /// the seconds that are allowed for.
    pub async fn skill_versions_to_purge(
        &self,
        except: Vec<(SkillVersionId, Owner)>,
    ) -> Result<Vec<(SkillVersionId, Owner)>> {
        let query = sqlx::query_as(
            "WITH oldest AS MATERIALIZED (
                 SELECT coalesce(runwire.tenant_of(owner), '') AS tenant, min(queued_at) AS queued_at FROM runwire.queue
                 WHERE 'skills' = ANY (needs) GROUP BY 1
             )
             SELECT id, owner FROM runwire.skill_versions v
             WHERE deleted_at < now() - interval '10 seconds' AND id <> ALL ($1) AND NOT EXISTS (
                 SELECT FROM oldest WHERE v.owner IN ('', tenant) AND queued_at < deleted_at + interval '10 seconds'
             )
             LIMIT 100",
        );
        Ok(query.bind(column(&except, |(id, _)| *id)).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// Removes the version, and the contents that only it had.
    pub async fn purge_skill_version(&self, (id, owner): (SkillVersionId, Owner)) -> Result<()> {
        let mut tx = self.lock_skills_of(&owner).await?;
        let files =
            sqlx::query_scalar("DELETE FROM runwire.skill_files WHERE version_id = $1 RETURNING digest");
        let digests: Vec<Vec<u8>> = files.bind(id).fetch_all(&mut *tx.0).await?;
        let rest = sqlx::query(
            "WITH version AS (DELETE FROM runwire.skill_versions WHERE id = $1)
             DELETE FROM runwire.contents c WHERE owner = $2 AND digest = ANY ($3)
               AND NOT EXISTS (SELECT FROM runwire.skill_files WHERE owner = c.owner AND digest = c.digest)",
        );
        rest.bind(id).bind(owner).bind(digests).execute(&mut *tx.0).await?;
        tx.commit().await
    }
}

/// All of these need [`Store::lock_skills`].
impl Transaction {
    pub async fn skill(&mut self, tenant: Option<&str>, id: SkillId) -> Result<Option<Skill>> {
        let query = sqlx::query_as(select_skills!("$1 AND s.id = $2")).bind(owner_of(tenant)).bind(id);
        Ok(query.fetch_optional(&mut *self.0).await?)
    }

    /// The id of the skill with this name, and how many skills there are.
    pub async fn find_skill(&mut self, tenant: Option<&str>, name: &str) -> Result<(Option<SkillId>, i64)> {
        let query = sqlx::query_as(
            "SELECT (SELECT id FROM runwire.skills WHERE owner = $1 AND name = $2), count(*) FROM runwire.skills WHERE owner = $1",
        );
        Ok(query.bind(owner_of(tenant)).bind(name).fetch_one(&mut *self.0).await?)
    }

    pub async fn skill_version_numbers(&mut self, skill: SkillId) -> Result<Vec<i32>> {
        let query = sqlx::query_scalar("SELECT version FROM runwire.skill_versions WHERE skill_id = $1");
        Ok(query.bind(skill).fetch_all(&mut *self.0).await?)
    }

    /// Its first version must follow.
    pub async fn insert_skill(&mut self, tenant: Option<&str>, name: &str) -> Result<SkillId> {
        let query = sqlx::query_scalar(
            "INSERT INTO runwire.skills (id, owner, name, default_version, last_number) VALUES ($1, $2, $3, 1, 0) RETURNING id",
        );
        Ok(query.bind(SkillId::generate()).bind(owner_of(tenant)).bind(name).fetch_one(&mut *self.0).await?)
    }

    pub async fn add_skill_version(
        &mut self,
        tenant: Option<&str>,
        skill: SkillId,
        bundle: &Bundle,
    ) -> Result<SkillVersion> {
        let query = sqlx::query_as(
            "WITH skill AS (UPDATE runwire.skills SET last_number = last_number + 1 WHERE id = $2 RETURNING *)
             INSERT INTO runwire.skill_versions (id, owner, skill_id, version, name, description)
             SELECT $1, owner, id, last_number, name, $3 FROM skill RETURNING *",
        );
        let query = query.bind(SkillVersionId::generate()).bind(skill).bind(&bundle.description);
        let version: SkillVersion = query.fetch_one(&mut *self.0).await?;
        self.insert_skill_files(&owner_of(tenant), version.id, bundle).await?;
        Ok(version)
    }

    async fn insert_skill_files(
        &mut self,
        owner: &Owner,
        version: SkillVersionId,
        bundle: &Bundle,
    ) -> Result<()> {
        sqlx::query(
            "WITH contents AS (
                 INSERT INTO runwire.contents (owner, digest, bytes) SELECT $1, * FROM unnest($4::bytea[], $5::bytea[])
                 ON CONFLICT DO NOTHING
             )
             INSERT INTO runwire.skill_files (owner, version_id, path, digest) SELECT $1, $2, * FROM unnest($3::text[], $4::bytea[])",
        )
        .bind(owner)
        .bind(version)
        .bind(column(&bundle.files, |file| file.path.as_str()))
        .bind(column(&bundle.files, |file| &file.digest[..]))
        .bind(column(&bundle.files, |file| &file.bytes[..]))
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    pub async fn set_default_skill_version(&mut self, skill: SkillId, version: i32) -> Result<()> {
        let query = sqlx::query("UPDATE runwire.skills SET default_version = $2 WHERE id = $1");
        query.bind(skill).bind(version).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Deletes one version, or else the whole skill.
    pub async fn delete_skill(&mut self, skill: SkillId, version: Option<i32>) -> Result<()> {
        let query = sqlx::query(
            "WITH versions AS (
                 UPDATE runwire.skill_versions SET skill_id = NULL, deleted_at = now()
                 WHERE skill_id = $1 AND ($2::integer IS NULL OR version = $2)
             )
             DELETE FROM runwire.skills WHERE id = $1 AND $2 IS NULL",
        );
        query.bind(skill).bind(version).execute(&mut *self.0).await?;
        Ok(())
    }
}
