/** Limits each Postgres query, each upstream request, and all warehouse calls of one order. */
export const BACKEND_TIMEOUT_MS = 1500;

export type Settings = ReturnType<typeof readSettings>;

export function readSettings() {
  return {
    host: readText("HOST", "127.0.0.1"),
    port: readRoundedUp("PORT", "8080"),
    databaseUrl: readText("DATABASE_URL"),
    redisUrl: readText("REDIS_URL"),
    upstreamUrl: readText("UPSTREAM_URL"),
    inventoryUrl: process.env.INVENTORY_URL,
    currency: readText("CURRENCY", "GBP"),
    defaultRegion: readText("DEFAULT_REGION", "UK"),
    poolSize: readRoundedUp("DB_POOL_SIZE", "10"),
    cpuCount: readRoundedUp("SVC_CPUS", "2"),
    memoryMib: readMebibytes("SVC_MEM", "512m"),
  };
}

function readText(name: string, defaultValue?: string): string {
  const text = process.env[name] || defaultValue;
  if (!text) throw new Error(`${name} is not set`);
  return text;
}

function readRoundedUp(name: string, defaultValue: string): number {
  const text = readText(name, defaultValue);
  const value = Math.ceil(Number(text));
  if (!Number.isSafeInteger(value) || value < 1) throw new Error(`${name} is "${text}"; expected a positive number`);
  return value;
}

function readMebibytes(name: string, defaultValue: string): number {
  const text = readText(name, defaultValue);
  const [, amount, unit = ""] = /^([\d.]+)([kmg]?)b?$/.exec(text.toLowerCase()) ?? [];
  const mebibytes = Number(amount) * 1024 ** (["", "k", "m", "g"].indexOf(unit) - 2);
  if (!(mebibytes > 0)) throw new Error(`${name} is "${text}"; expected a size such as 512m or 2g`);
  return mebibytes;
}
