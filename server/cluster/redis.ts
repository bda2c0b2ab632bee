import { type IRoomCache, matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis, type RedisOptions } from "ioredis";
import type { Logger } from "pino";
import { endsWithin } from "../durable/concurrency.ts";

const CONNECTION: RedisOptions = {
  lazyConnect: true,
  connectTimeout: 4000,
  socketTimeout: 2000,
  disconnectTimeout: 100,
  // A subscriber whose socket dies while it sends this is marked ready, and never reconnects.
  disableClientInfo: true,
  // The presence does it, and unlike ioredis catches a failure.
  autoResubscribe: false,
  retryStrategy: (attempts) => Math.min(attempts * 100, 1000),
};
/** A message that could not be sent is dropped: its sender has given up, and it must not come late. */
const NEVER_LATE: RedisOptions = { enableOfflineQueue: false, maxRetriesPerRequest: 0 };
/** Listings wait for Redis to return. One refused read would break the driver's cache for good. */
const NEVER_REFUSED: RedisOptions = { maxRetriesPerRequest: null };
const CLEANUP_TIMEOUT_MS = 300;
const PING_INTERVAL_MS = 1000;

/**
 * Colyseus leaves most of these promises floating, and waits for ever on a failed `subscribe`.
 * Here a failure is a message that never arrives, which every sender already has a timeout for.
 */
class LossyPresence extends RedisPresence {
  async connect(): Promise<void> {
    await Promise.all([connect(this.pub), connect(this.sub)]);
    keepAsking(this.sub);
  }

  override subscribe(...call: Parameters<RedisPresence["subscribe"]>) {
    // The topic is remembered, and subscribed to once Redis is back.
    return super.subscribe(...call).catch(() => this);
  }

  override unsubscribe(...call: Parameters<RedisPresence["unsubscribe"]>) {
    return super.unsubscribe(...call).catch(() => this);
  }

  override publish(topic: string, data: unknown) {
    return super.publish(topic, data).catch(() => {});
  }

  override hset(key: string, field: string, value: string) {
    return super.hset(key, field, value).catch(() => false);
  }

  override hdel(key: string, field: string) {
    return super.hdel(key, field).catch(() => false);
  }

  override shutdown(): void {
    this.sub.disconnect();
    this.pub.disconnect();
  }
}

/** Listings serve only the monitor, so no room waits for them to open, admit a player or close. */
class BackgroundDriver extends RedisDriver {
  constructor(private readonly client: Redis) {
    super(client);
  }

  override update(...call: Parameters<RedisDriver["update"]>) {
    return inBackground(super.update(...call));
  }

  override persist(listing: IRoomCache) {
    return inBackground(super.persist(listing));
  }

  override remove(roomId: string) {
    return inBackground(super.remove(roomId));
  }

  override async cleanup(processId: string): Promise<void> {
    await endsWithin(super.cleanup(processId), CLEANUP_TIMEOUT_MS).catch(() => {});
  }

  override async shutdown(): Promise<void> {
    this.client.disconnect();
  }
}

async function inBackground(write: Promise<boolean>): Promise<boolean> {
  write.catch(() => {});
  return true;
}

/** A connection that was dropped without a word shows only when an answer fails to come. */
function keepAsking(client: Pick<Redis, "ping"> & { status: string }): void {
  const timer = setInterval(() => {
    if (client.status === "end") clearInterval(timer);
    if (client.status === "ready") client.ping().catch(() => {});
  }, PING_INTERVAL_MS).unref();
}

/** ioredis rejects with "Connection is closed", and tells the reason only through an event. */
function connect(client: Pick<Redis, "connect"> & NodeJS.EventEmitter): Promise<void> {
  return new Promise((resolve, reject) => {
    client.once("error", reject);
    client.connect().then(resolve, reject);
  });
}

/** Only ever the message: a refused login's error lists its arguments, the password among them. */
const reasonOf = (error: unknown): string =>
  error instanceof AggregateError ? reasonOf(error.errors[0]) : (error as Error).message;

export type RedisLink = {
  presence: RedisPresence;
  driver: RedisDriver;
  /** This machine's address on the network that leads to Redis. */
  localAddress: string;
};

/** Colyseus's Redis presence and driver, set up so that games play on while Redis is away. */
export async function connectRedis(url: string, log: Logger): Promise<RedisLink> {
  const listings = new Redis(url, { ...CONNECTION, ...NEVER_REFUSED });
  const driver = new BackgroundDriver(listings);
  const presence = new LossyPresence(new Redis(url, { ...CONNECTION, ...NEVER_LATE }));
  let isUp = false;
  listings.on("error", (error) => {
    if (isUp) log.error({ reason: reasonOf(error) }, "Redis cannot be reached");
    isUp = false;
  });
  try {
    await connect(listings);
    await presence.connect();
  } catch (error) {
    presence.shutdown();
    await driver.shutdown();
    throw new Error(`Redis cannot be used: ${reasonOf(error)}`);
  }
  isUp = true;
  keepAsking(listings);
  listings.on("ready", () => {
    isUp = true;
    log.info("Redis is back");
    matchMaker.restoreMissingRoomCaches().catch(() => {});
  });
  return { presence, driver, localAddress: listings.stream.localAddress ?? "localhost" };
}
