// The writes of many players' recorded play, offered to one PostgreSQL on this machine.
import assert from "node:assert/strict";
import { openPostgresStore } from "../../../server/durable/storage.ts";
import { PostgresService, sql } from "../../cluster/support/services.ts";
import { MEMBERS } from "../hosting/party.ts";
import { rounded } from "../statistics.ts";
import { recordWrites } from "./recordWrites.ts";
import { WritingNode } from "./writingNode.ts";

const PLAYERS_PER_NODE = 2000;
const ROOMS_PER_NODE = PLAYERS_PER_NODE / MEMBERS.length;
const FIRST_NODES = 10;
const STEP_NODES = 4;
const SHORT_RUN_SECONDS = 3;
/** Vacuum and checkpoints, which a short run does not meet, need the rest. */
const BACK_OFF = 0.7;
/** A commit that takes longer turns the players' mark. */
const LONGEST_HOLD_MS = 250;
const LONGEST_RECORD_WAIT_MS = 1000;
const SIZE_SAMPLE_MS = 5000;
const MB = 2 ** 20;

/** Every write is synced. */
const SETTINGS = {
  shared_buffers: "2GB",
  max_wal_size: "4GB",
  wal_compression: "lz4",
  max_connections: 400,
  autovacuum_naptime: "5s",
};

const SIZES = `select pg_total_relation_size('ascent_commits')::float8 as commits,
  pg_total_relation_size('ascent_records')::float8 as records,
  (pg_current_wal_lsn() - '0/0')::float8 as wal`;

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function percentiles(values) {
  const sorted = Float64Array.from(values).sort();
  const at = (share) => rounded(sorted[Math.floor(share * (sorted.length - 1))]);
  return { p50: at(0.5), p99: at(0.99), max: at(1) };
}

function describe(takes) {
  const writes = takes.flatMap((take) => take.writes);
  const seconds = takes.reduce((sum, { durationMs }) => sum + durationMs / 1000, 0);
  const commits = writes.flatMap(({ commit }) => commit?.edits.length ?? []);
  const records = writes.flatMap(({ record }) => record?.document.length ?? []);
  return {
    commitsPerSecond: rounded(commits.length / seconds),
    commitBytes: Math.round(mean(commits)),
    secondsPerRecord: rounded(seconds / records.length),
    recordBytes: Math.round(mean(records)),
  };
}

/** Has every node play for that long. */
async function offer(nodes: WritingNode[], seconds) {
  const tally = { commits: 0, batches: 0, commitWaitsMs: [], recordWaitsMs: [] };
  const results = await Promise.allSettled(nodes.map((node) => node.run(seconds * 1000, tally)));
  for (const { reason } of results) if (reason) throw reason;
  const [commitWaitMs, recordWaitMs] = [tally.commitWaitsMs, tally.recordWaitsMs].map(percentiles);
  return {
    keptUp: commitWaitMs.p99 <= LONGEST_HOLD_MS && recordWaitMs.p99 <= LONGEST_RECORD_WAIT_MS,
    players: nodes.length * PLAYERS_PER_NODE,
    commitsPerSecond: Math.round(tally.commits / seconds),
    batchesPerSecond: Math.round(tally.batches / seconds),
    recordsPerSecond: Math.round(tally.recordWaitsMs.length / seconds),
    commitWaitMs,
    recordWaitMs,
  };
}

/** The same, with what it costs. */
async function hold(postgres, url, nodes: WritingNode[], seconds) {
  const sizes = await sql(url, SIZES);
  const sampling = setInterval(async () => sizes.push(...(await sql(url, SIZES))), SIZE_SAMPLE_MS);
  const [databaseBefore, ownBefore] = [postgres.cpuSeconds(), process.cpuUsage()];
  const run = await offer(nodes, seconds).finally(() => clearInterval(sampling));
  const { user, system } = process.cpuUsage(ownBefore);
  const [{ wal }] = await sql(url, SIZES);
  const roomMinutes = (nodes.length * ROOMS_PER_NODE * seconds) / 60;
  return {
    ...run,
    cores: {
      database: rounded((postgres.cpuSeconds() - databaseBefore) / seconds),
      nodes: rounded((user + system) / 1e6 / seconds),
    },
    walKbPerRoomMinute: Math.round((wal - sizes[0].wal) / 1024 / roomMinutes),
    commitsTableMb: sizes.map(({ commits }) => Math.round(commits / MB)),
    recordsTableMb: sizes.map(({ records }) => Math.round(records / MB)),
  };
}

async function addNode(nodes: WritingNode[], url, takes) {
  const node = new WritingNode(await openPostgresStore(url));
  const number = nodes.push(node);
  for (let room = 0; room < ROOMS_PER_NODE; room++) {
    await node.open(`${number}-${room}`, takes[room % takes.length], room / ROOMS_PER_NODE);
  }
}

async function expectAllStored(nodes: WritingNode[]) {
  for (const { store, rooms } of nodes) {
    const { records, commits, damage } = await store.read(rooms[0].id, "all");
    const last = commits.at(-1)?.number ?? records[0].header.commit;
    assert.deepEqual([last, damage], [rooms[0].lastCommit, []]);
  }
}

/**
 * Adds nodes until the database falls behind in a short run. Then it takes nodes away until a long
 * run holds, and reports that one.
 */
export async function measurePostgres({ seconds = 40, report = (_run) => {} } = {}) {
  const postgres = await PostgresService.start(SETTINGS);
  const nodes: WritingNode[] = [];
  try {
    const scratch = await openPostgresStore(await postgres.newDatabase());
    const takes = await recordWrites(scratch, { count: 10, seconds: 120 });
    const url = await postgres.newDatabase();
    for (let adding = FIRST_NODES; ; adding = STEP_NODES) {
      await Promise.all(Array.from({ length: adding }, () => addNode(nodes, url, takes)));
      const run = await offer(nodes, SHORT_RUN_SECONDS);
      report(run);
      if (!run.keptUp) break;
    }
    const fewer = (count) => Math.floor(count * BACK_OFF);
    for (let count = fewer(nodes.length); count > 0; count = fewer(count)) {
      const { keptUp, ...run } = await hold(postgres, url, nodes.slice(0, count), seconds);
      await expectAllStored(nodes);
      if (keptUp) return { ...run, room: describe(takes) };
      report(run);
    }
    throw new Error("The database kept up with no load that was tried.");
  } finally {
    await Promise.all(nodes.map(({ store }) => store.close()));
    await postgres.close();
  }
}
