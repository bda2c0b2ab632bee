import { SaveError } from "../errors.ts";
import { numbers } from "./database.ts";

/** What a statement shows in order to write a save. */
export type Fence = {
  readonly id: string;
  readonly processId: string;
  /** New at every opening of the save. */
  readonly fence: string;
  /** Rises whenever we give up on a statement, which may yet arrive and must then be refused. */
  turn: number;
};

/** The first four arguments of a batch's `unnest`, and their names. `fenceColumns` fills them. */
export const FENCE_ARRAYS = "$1::text[], $2::bigint[], $3::bigint[], $4::integer[]";
export const FENCE_NAMES = "id, process, fence, turn";

export function fenceColumns(fences: readonly Fence[]): unknown[] {
  return [
    fences.map(({ id }) => id),
    numbers(fences.map(({ processId }) => processId)),
    numbers(fences.map(({ fence }) => fence)),
    numbers(fences.map(({ turn }) => turn)),
  ];
}

/**
 * Joined to `batch`, keeps the rows whose save is still ours. The lock lasts until the statement
 * commits, so a takeover comes wholly before it or wholly after. It makes no new version of the row.
 */
export const STILL_OURS = `lateral (
  select from ascent_saves as saves
  where saves.id = batch.id and (saves.process, saves.fence) = (batch.process, batch.fence)
    and saves.turn <= batch.turn and lease_ends_at is not null and deleted_at is null
  for share
) as still_ours`;

/** Batches lock their saves in this order, so that no two wait for each other. */
export const byId = (one: Fence, other: Fence): number => (one.id < other.id ? -1 : 1);

export const ownershipLost = (id: string): SaveError =>
  new SaveError("ownership-lost", `Save ${id} is no longer held by this process.`);
