// The request of each iteration, and the text that its response must contain.
// The lab generates wrk's requests from the same mix.json, by the same rules.

const mix = JSON.parse(open('./mix.json'));
const products = Number(__ENV.DEMO_PRODUCTS || 10000);
const skew = Number(__ENV.SKEW || 0);

export const scenario = __ENV.SCENARIO || 'mixed';
const weights = mix.scenarios[scenario];
if (!weights) {
  throw new Error(`SCENARIO is "${scenario}"; expected one of ${Object.keys(mix.scenarios).join(', ')}`);
}
export const endpoints = Object.keys(weights);
const weightedEndpoints = endpoints.flatMap((endpoint) => Array(weights[endpoint]).fill(endpoint));
const revenue = scenario === 'revenue' ? open('./revenue.json') : '';

let state = 0;

// A counter through an integer hash, so that any iteration can be generated without the ones before it.
function nextRandom() {
  state = (state + 0x9e3779b9) | 0;
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 4294967296;
}

const nextBounded = (bound) => Math.floor(nextRandom() * bound);
const pickRandom = (choices) => choices[nextBounded(choices.length)];

// A power law over the ids, lowest first: 0 is uniform and 1 is close to Zipf's.
function generateProductId() {
  const position =
    skew === 1
      ? Math.pow(products + 1, nextRandom())
      : Math.pow(1 + nextRandom() * (Math.pow(products + 1, 1 - skew) - 1), 1 / (1 - skew));
  return Math.min(products, Math.floor(position));
}

const getPriceCents = (id) => 199 + ((id * 7919) % 19801);

// Bodies are searched for expected text, not parsed: parsing would cost k6 more than the request costs the server.
const requests = {
  health: () => ({ path: '/health', expectedPrefix: '{"status":"ok"}', expectedSubstring: '' }),

  product() {
    const id = generateProductId();
    return { path: `/products/${id}`, expectedPrefix: `{"id":${id},`, expectedSubstring: `"price_cents":${getPriceCents(id)},` };
  },

  list: () => ({
    path: `/products?category=${pickRandom(mix.categories)}&cursor=${generateProductId() - 1}`,
    expectedPrefix: '{"products":[',
    expectedSubstring: '],"next_cursor":',
  }),

  search() {
    const groupIndex = nextBounded(mix.words.length);
    const words = [pickRandom(mix.words[groupIndex])];
    if (nextBounded(2) === 1) {
      words.push(pickRandom(mix.words[(groupIndex + 1) % mix.words.length]));
    }
    const hit = products >= 1000 ? '{"id":' : ''; // a small catalog lacks some pairs of words
    return { path: `/search?q=${words.join('+')}`, expectedPrefix: `{"query":"${words.join(' ')}","results":[${hit}`, expectedSubstring: '' };
  },

  home: () => ({ path: '/home', expectedPrefix: '{"featured":[{"id":', expectedSubstring: '],"top_products":[{"id":' }),

  checkout() {
    const items = [];
    let subtotal = 0;
    for (let lines = 1 + nextBounded(mix.mostCartLines); lines > 0; lines--) {
      const id = generateProductId();
      const qty = 1 + nextBounded(mix.mostQuantity);
      items.push(`{"sku":"SKU-${String(id).padStart(6, '0')}","qty":${qty}}`);
      subtotal += qty * getPriceCents(id);
    }
    const tax = Math.floor((subtotal * 20 + 50) / 100);
    return {
      path: '/cart/checkout',
      body: `{"items":[${items.join(',')}],"region":"UK"}`,
      expectedPrefix: '{"lines":[{"sku":',
      expectedSubstring: `"subtotal_cents":${subtotal},"tax_cents":${tax},"total_cents":${subtotal + tax},`,
    };
  },

  revenue: () => ({
    path: '/reports/revenue',
    body: revenue,
    expectedPrefix: '{"orders":200,"revenue_cents":5058491}',
    expectedSubstring: '',
  }),

  processorder: () => ({ path: '/v1/processorder', body: mix.order, expectedPrefix: '{"order_id":"', expectedSubstring: '"OUT_OF_STOCK"' }),
};

// The same seed and iteration give the same request, whichever user sends it.
export function generateRequest(seed, iteration) {
  state = Math.imul(seed, 0x2c1b3c6d) ^ Math.imul(iteration, 0x297a2d39);
  const endpoint = pickRandom(weightedEndpoints);
  const request = requests[endpoint]();
  request.endpoint = endpoint;
  return request;
}
