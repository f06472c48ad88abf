// k6 run loadtest/k6/scenario.js
// Settings, from the environment or -e: BASE_URL, SCENARIO, PROFILE, RATE, VUS, DURATION, DEMO_PRODUCTS, SKEW, SEED.

import { sleep } from 'k6';
import exec from 'k6/execution';
import http from 'k6/http';
import { Counter, Trend } from 'k6/metrics';
import { generateRequest, endpoints, scenario } from './traffic.js';

const baseUrl = (__ENV.BASE_URL || 'http://127.0.0.1:8080').replace(/\/$/, '');
const profile = __ENV.PROFILE || 'constant';
const rate = Number(__ENV.RATE || 500);
const vus = Number(__ENV.VUS || (profile === 'saturation' ? 256 : 50));
const seed = Number(__ENV.SEED || 1);
const millis = parseMillis(__ENV.DURATION || '60s');
const duration = `${millis}ms`;
// The lab needs markers around the load, and latency by time slice.
const forLab = Boolean(__ENV.LAB);
export const SLICES = 8;

function parseMillis(text) {
  const match = /^(\d+)(ms|s|m|h)?$/.exec(text);
  if (!match) {
    throw new Error(`DURATION is "${text}"; expected a duration such as 30s or 2m`);
  }
  return match[1] * { ms: 1, s: 1000, m: 60000, h: 3600000 }[match[2] || 's'];
}

// Enough users for a stall of 333 ms. All are preallocated, because allocating one during the run drops arrivals.
const createArrivalOptions = (peakRate) => ({ timeUnit: '1s', preAllocatedVUs: Math.min(2000, Math.max(50, Math.ceil(peakRate / 3))) });

const profiles = {
  constant: { executor: 'constant-arrival-rate', rate, duration, ...createArrivalOptions(rate) },
  stress: {
    executor: 'ramping-arrival-rate',
    startRate: rate,
    stages: [{ target: 4 * rate, duration }],
    ...createArrivalOptions(4 * rate),
  },
  ramp: { executor: 'ramping-vus', startVUs: 1, stages: [{ target: vus, duration }] },
  saturation: { executor: 'constant-vus', vus, duration },
};
if (!profiles[profile]) {
  throw new Error(`PROFILE is "${profile}"; expected one of ${Object.keys(profiles).join(', ')}`);
}

export const options = {
  scenarios: { [scenario]: profiles[profile] },
  systemTags: [], // a tag for the URL would make a time series of every product
  summaryTrendStats: ['count', 'avg', 'med', 'p(95)', 'p(99)', 'max'],
  thresholds: forLab ? {} : { failed: ['count==0'] },
  setupTimeout: '150s',
};

const failed = new Counter('failed');
const overall = new Trend('latency', true);
const byEndpoint = Object.fromEntries(endpoints.map((name) => [name, new Trend(`endpoint_${name}`, true)]));
const bySlice = forLab ? Array.from({ length: SLICES }, (_, slice) => new Trend(`slice_${slice}`, true)) : [];

const GET = { timeout: 10000, throw: true };
const POST = { ...GET, headers: { 'Content-Type': 'application/json' } };
const PROBE = { ...GET, responseCallback: null }; // a readiness probe is not a failed request

function printMarker(marker) {
  if (forLab) {
    console.log(`lab:${marker}`);
  }
}

function isReady() {
  try {
    return http.get(`${baseUrl}/ready`, PROBE).status === 200;
  } catch (error) {
    return false;
  }
}

export function setup() {
  printMarker('armed');
  const timeoutSeconds = forLab ? 120 : 30;
  const deadline = Date.now() + timeoutSeconds * 1000;
  while (!isReady()) {
    if (Date.now() > deadline) {
      exec.test.abort(`${baseUrl}/ready did not return 200 within ${timeoutSeconds} s; check BASE_URL`);
    }
    sleep(forLab ? 0.025 : 0.5);
  }
  failed.add(0);
  printMarker('start');
  return Date.now();
}

let scenarioState;
let failureLogged = false;

function recordFailure(request, reason) {
  failed.add(1);
  if (!failureLogged) {
    failureLogged = true;
    console.warn(`${request.path}: ${reason}`);
  }
}

export default function (startedAt) {
  scenarioState = scenarioState || exec.scenario;
  const request = generateRequest(seed, scenarioState.iterationInTest);
  const url = baseUrl + request.path;
  const sentAt = Date.now();
  let latency;
  try {
    const response = request.body ? http.post(url, request.body, POST) : http.get(url, GET);
    const { timings, body } = response;
    latency = timings.blocked + timings.duration; // includes the wait for the server to accept the connection
    if (response.status !== 200 || !body.startsWith(request.expectedPrefix) || !body.includes(request.expectedSubstring)) {
      recordFailure(request, `${response.status} ${body.slice(0, 200)}`);
    }
  } catch (error) {
    latency = Date.now() - sentAt;
    recordFailure(request, error);
  }
  byEndpoint[request.endpoint].add(latency);
  overall.add(latency);
  if (forLab) {
    bySlice[Math.max(0, Math.min(SLICES - 1, Math.floor(((sentAt - startedAt) * SLICES) / millis)))].add(latency);
  }
}

export function teardown() {
  printMarker('end');
}
