// The lab's entry point: scenario.js with its summary as JSON. A bare `k6 run` keeps k6's own summary.

import { SLICES } from './scenario.js';

export { default, options, setup, teardown } from './scenario.js';

export function handleSummary({ metrics }) {
  return { stdout: `\nlab:summary ${JSON.stringify({ ...metrics, slices: SLICES })}\n` };
}
