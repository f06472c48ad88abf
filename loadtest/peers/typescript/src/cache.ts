import { Redis } from "ioredis";

const TIMEOUT_MS = 100;
const TTL_SECONDS = 600;

function ignoreError(): undefined {}

/** Cache-aside over one pipelined Redis connection. A Redis failure is treated as a cache miss. */
export class Cache {
  readonly #redis: Redis;
  readonly #keyPrefix: string;

  constructor(url: string, shopId: string) {
    this.#redis = new Redis(url, {
      lazyConnect: true,
      commandTimeout: TIMEOUT_MS,
      enableAutoPipelining: true,
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
    }).on("error", ignoreError);
    this.#keyPrefix = `storefront:${shopId}:typescript:`;
  }

  /** After a failure, the client reconnects in the background. */
  async connect(): Promise<void> {
    await this.#redis.connect().catch(ignoreError);
  }

  async getOrLoad(name: string, loadValue: () => Promise<string>): Promise<string> {
    const key = this.#keyPrefix + name;
    const cachedValue = await this.#redis.get(key).catch(ignoreError);
    if (typeof cachedValue === "string") return cachedValue;
    const value = await loadValue();
    // null is a miss, and undefined is a failure.
    if (cachedValue === null) await this.#redis.set(key, value, "EX", TTL_SECONDS).catch(ignoreError);
    return value;
  }
}
