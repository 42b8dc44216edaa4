// The API's vector stores, as far as the console reads them.

export type FileStatus = "in_progress" | "completed" | "failed" | "cancelled";

export interface Store {
  id: string;
  name: string;
  description?: string | null;
  /** Empty if the store is its tenant's. */
  owner: string;
  tenant?: string;
  status: "in_progress" | "completed" | "expired";
  file_counts: Record<FileStatus | "total", number>;
}

export interface StoreFile {
  id: string;
  filename: string;
  status: FileStatus;
  last_error: { code: "invalid_file" | "unsupported_file" | "server_error"; message: string } | null;
  attributes: object;
  chunking_strategy: object;
  /** In seconds since 1970. */
  created_at: number;
}

export interface SearchResult {
  filename: string;
  score: number;
  content: { text: string; page?: number | null }[];
}
