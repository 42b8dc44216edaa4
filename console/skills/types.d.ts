// The API's skills, as far as the console reads them.

export interface Skill {
  id: string;
  name: string;
  /** Of the default version. */
  description: string;
  default_version: string;
  latest_version: string;
}

export interface SkillVersion {
  version: string;
  description: string;
  /** In seconds since 1970. */
  created_at: number;
}
