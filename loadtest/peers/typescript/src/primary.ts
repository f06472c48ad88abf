import cluster, { type Worker } from "node:cluster";
import { once } from "node:events";
import type { Settings } from "./settings.ts";

/** Forks one worker per CPU, divides the pool and the memory among them, and exits after the last of them. */
export function runPrimary({ cpuCount, poolSize, memoryMib }: Settings): void {
  const workerCount = Math.min(cpuCount, poolSize);
  // Otherwise V8 sizes each worker's heap as if it had the whole container or machine.
  const workerMib = memoryMib / workerCount;
  cluster.setupPrimary({
    execArgv: [
      `--max-old-space-size=${Math.ceil(workerMib * 0.75)}`,
      `--max-semi-space-size=${Math.ceil(workerMib / 16)}`,
      ...process.execArgv,
    ],
  });
  const workers = Array.from({ length: workerCount }, (_, index) =>
    cluster.fork({ DB_POOL_SIZE: Math.ceil((poolSize - index) / workerCount) }),
  );

  let isStopping = false;
  function stopWorkers(): void {
    isStopping = true;
    for (const worker of workers) worker.process.kill("SIGTERM");
  }
  process.on("SIGTERM", stopWorkers).on("SIGINT", stopWorkers);
  cluster.on("exit", (_worker, exitCode) => {
    if (!isStopping && exitCode !== 0) process.exitCode = 1;
    stopWorkers();
  });
  releaseStartupBarrier(workers).catch(stopWorkers);
}

/** A worker that listened before the others would receive all of the first keep-alive connections. */
async function releaseStartupBarrier(workers: Worker[]): Promise<void> {
  await Promise.all(workers.map((worker) => once(worker, "message")));
  for (const worker of workers) worker.send("listen");
}
