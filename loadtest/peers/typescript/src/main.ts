// The TypeScript peer: the storefront's benchmarked endpoints on Fastify.
import cluster from "node:cluster";
import { runPrimary } from "./primary.ts";
import { readSettings } from "./settings.ts";

try {
  const settings = readSettings();
  if (cluster.isPrimary) {
    runPrimary(settings);
  } else {
    // A dynamic import keeps the libraries out of the primary's memory.
    const { runWorker } = await import("./worker.ts");
    await runWorker(settings);
  }
} catch (error) {
  console.error(`typescript peer: ${(error as Error).message}`);
  process.exit(1);
}
