// The API's shapes for tenants and keys.

export interface Grants {
  /** Null for the model of the file's agent `default`. */
  models: string[] | null;
  tools: string[];
  agents: string[];
  skills: string[];
}

export interface Tenant extends Grants {
  name: string;
  created_at: string;
}

export interface Caps {
  tokens_per_day: number | null;
  cost_usd_per_month: number | null;
  active_runs: number | null;
  stored_bytes: number | null;
}

/** Each use is null without its cap. */
export interface Quota extends Caps {
  tokens_today: number | null;
  cost_usd_this_month: number | null;
  stored_bytes_now: number | null;
}

export interface Key {
  id: string;
  owner: string;
  tenant?: string;
  admin: boolean;
  agents: string[] | null;
  expires_at: string | null;
  created_at: string;
}

export interface CreatedKey extends Key {
  key: string;
}
