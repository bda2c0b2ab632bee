import type { StoreOptions } from "../../access/openSaves.ts";

export interface SavesOptions extends StoreOptions {
  json?: boolean;
  deleted?: boolean;
  publicUrl?: string;
}
