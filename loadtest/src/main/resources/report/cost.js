// The cost model. The page runs it on each edit, and CostTable runs it under Rhino for report.md.

const HOURS_PER_MONTH = 730;
const CPU_UTILIZATION = 0.6;
const MEMORY_HEADROOM = 0.5;
const MIN_INSTANCE_COUNT = 2;
const COST_HEADINGS = ['p99 ms', 'Instances', 'Cores', 'RAM GiB', 'Monthly cost'];

// Rhino has no Intl.
const formatFixed = (value, decimals) => value.toFixed(decimals).replace(/^\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ','));
const formatDollars = (value) => `$${formatFixed(value, 0)}`;
const formatRange = (min, max) => (min === max ? min : `${min} to ${max}`);
const meetsLimit = (load, settings) => !load.lostRequests && load.p99Millis <= settings.p99Millis;

// If the server itself missed the limit at a higher rate, an instance serves at most the highest rate that met it.
function findMaxInstanceRate(stack, settings) {
  const missedRates = stack.otherLoads
    .filter((load) => load.rate > stack.load.rate && !load.bottlenecked && !meetsLimit(load, settings))
    .map((load) => load.rate);
  if (missedRates.length === 0) return Infinity;
  const lowestMissedRate = Math.min.apply(null, missedRates);
  return stack.otherLoads
    .filter((load) => load.rate < lowestMissedRate && meetsLimit(load, settings))
    .reduce((max, load) => Math.max(max, load.rate), stack.load.rate);
}

function sizeDeployment(stack, cpuMicros, settings) {
  const instanceRate = Math.min((CPU_UTILIZATION * stack.instanceCores * 1e6) / cpuMicros, findMaxInstanceRate(stack, settings));
  // The epsilon keeps a floating-point error from adding an instance.
  const instanceCount = Math.max(MIN_INSTANCE_COUNT, Math.ceil(settings.rate / instanceRate - 1e-9));
  const cores = instanceCount * stack.instanceCores;
  const memoryGib = (instanceCount * stack.peakMib * (1 + MEMORY_HEADROOM)) / 1024;
  const monthlyCost = HOURS_PER_MONTH * (cores * settings.cpuHourPrice + memoryGib * settings.gibHourPrice);
  return { instanceCount, cores, memoryGib, monthlyCost };
}

function createCostRow(stack, settings) {
  if (!stack) return { missesLimit: false, monthlyCost: 0, cells: COST_HEADINGS.map(() => ({ text: '–', detail: '' })) };
  const deployment = sizeDeployment(stack, stack.cpuMicros, settings);
  const bounds = stack.cpuInterval.map((cpuMicros) => formatDollars(sizeDeployment(stack, cpuMicros, settings).monthlyCost));
  const missesLimit = !meetsLimit(stack.load, settings);
  const missReason = stack.load.lostRequests ? 'lost requests' : 'missed the limit';
  return {
    missesLimit,
    monthlyCost: deployment.monthlyCost,
    cells: [
      { text: formatFixed(stack.load.p99Millis, 1) + (stack.load.bottlenecked ? ' †' : ''), detail: missesLimit ? missReason : '' },
      { text: formatFixed(deployment.instanceCount, 0), detail: '' },
      { text: formatFixed(deployment.cores, 0), detail: '' },
      { text: formatFixed(deployment.memoryGib, 1), detail: '' },
      { text: formatDollars(deployment.monthlyCost), detail: bounds[0] === bounds[1] ? '' : bounds.join(' to ') },
    ],
  };
}

function summarizeCosts(stacks, rows, settings) {
  const likeForLike = stacks.map((stack, index) => ({ stack, row: rows[index] })).filter((entry) => entry.stack && entry.stack.sameWork);
  if (likeForLike.length === 0) return '';
  const requirement = `${formatFixed(settings.rate, 0)} requests/s with p99 within ${settings.p99Millis} ms`;
  const costs = likeForLike.filter((entry) => !entry.row.missesLimit).map((entry) => entry.row.monthlyCost);
  if (costs.length === 0) return `No like-for-like stack met the limit, so none is shown to serve ${requirement}.`;
  const missed = likeForLike.filter((entry) => entry.row.missesLimit).map((entry) => entry.stack.name);
  const range = formatRange(formatDollars(Math.min.apply(null, costs)), formatDollars(Math.max.apply(null, costs)));
  return `Serving ${requirement} costs an estimated ${range} a month${costs.length > 1 ? ', depending on the stack' : ''}.${missed.length > 0 ? ` Missed the limit: ${missed.join(', ')}.` : ''}`;
}

function listAssumptions(stacks, settings) {
  const rates = stacks.filter((stack) => stack).map((stack) => stack.load.rate);
  if (rates.length === 0) return [];
  const measuredRate = formatRange(formatFixed(Math.min.apply(null, rates), 0), formatFixed(Math.max.apply(null, rates), 0));
  return [
    `Extrapolated from one instance at ${measuredRate} requests/s. CPU per request, memory and p99 are assumed to hold at full load, unless a run at a higher rate missed the limit. A light load usually overstates CPU per request, and so the cost.`,
    `At least ${MIN_INSTANCE_COUNT} instances of the measured size, at up to ${100 * CPU_UTILIZATION}% CPU, with peak memory plus ${100 * MEMORY_HEADROOM}%.`,
    `${HOURS_PER_MONTH} hours at $${settings.cpuHourPrice} a core and $${settings.gibHourPrice} a GiB. Databases, traffic and staff are excluded.`,
  ];
}

// `stacks` has null for a target without a valid measurement.
function createCostTable(stacks, settings) {
  const rows = stacks.map((stack) => createCostRow(stack, settings));
  return { headings: COST_HEADINGS, rows, summary: summarizeCosts(stacks, rows, settings), assumptions: listAssumptions(stacks, settings) };
}
