import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { createApp } from "./app.ts";
import { BACKEND_TIMEOUT_MS, type Settings } from "./settings.ts";

export async function runWorker(settings: Settings): Promise<void> {
  const app = await createApp(settings);
  // Node.js writes the --cpu-prof file on process.exit, but not when a signal terminates the process.
  async function shutDown(): Promise<void> {
    await Promise.race([app.close(), setTimeout(BACKEND_TIMEOUT_MS)]);
    process.exit();
  }
  process.on("SIGTERM", shutDown).on("SIGINT", shutDown);

  process.send?.("connected");
  await once(process, "message");
  await app.listen({ host: settings.host, port: settings.port, backlog: 4096 });
}
