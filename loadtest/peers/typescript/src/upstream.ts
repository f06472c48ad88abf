import { EventEmitter } from "node:events";
import { type Dispatcher, Pool } from "undici";
import { Problem } from "./problem.ts";
import { BACKEND_TIMEOUT_MS } from "./settings.ts";

const JSON_HEADERS = { "content-type": "application/json" };

type Hit = { id: number; sku: string; title: string; price_cents: number };

/** The search vendor and tax service, over keep-alive connections. */
export class Upstream {
  readonly #pool: Pool;
  readonly #basePath: string;

  constructor(address: string) {
    const url = URL.parse(address);
    if (url?.protocol !== "http:") throw new Error(`UPSTREAM_URL is "${address}"; expected http://host:port`);
    this.#basePath = url.pathname.replace(/\/$/, "");
    // undici's own header and body timeouts have a resolution of about one second, so #sendRequest has a timer.
    this.#pool = new Pool(url.origin, {
      keepAliveTimeout: 90_000,
      connectTimeout: BACKEND_TIMEOUT_MS,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  async search(query: string) {
    const path = `${this.#basePath}/search?q=${encodeURIComponent(query)}`;
    const { body } = await this.#sendRequest<{ hits: Hit[] }>({ method: "GET", path });
    if (!Array.isArray(body?.hits)) throw createUpstreamProblem();
    return body.hits.map((hit) => ({ id: hit.id, sku: hit.sku, name: hit.title, price_cents: hit.price_cents }));
  }

  async calculateTax(subtotalCents: number, region: string): Promise<number> {
    const { statusCode, body } = await this.#sendRequest<{ tax_cents: number }>({
      method: "POST",
      path: `${this.#basePath}/tax`,
      headers: JSON_HEADERS,
      body: JSON.stringify({ subtotal_cents: subtotalCents, region }),
    });
    if (statusCode === 422) throw new Problem(400, "bad_region", `no tax rate exists for region "${region}"`);
    if (typeof body?.tax_cents !== "number") throw createUpstreamProblem();
    return body.tax_cents;
  }

  /** The returned body is null unless the status is 200. */
  async #sendRequest<Body>(options: Dispatcher.RequestOptions): Promise<{ statusCode: number; body: Body | null }> {
    // undici accepts an EventEmitter as the signal, which costs less than an AbortSignal.
    const signal = new EventEmitter();
    let hasTimedOut = false;
    const timer = setTimeout(() => {
      hasTimedOut = true;
      signal.emit("abort");
    }, BACKEND_TIMEOUT_MS);
    try {
      const { statusCode, body } = await this.#pool.request({ signal, ...options });
      const text = await body.text();
      return { statusCode, body: statusCode === 200 ? JSON.parse(text) : null };
    } catch {
      throw hasTimedOut
        ? new Problem(504, "upstream_timeout", "the upstream request timed out")
        : createUpstreamProblem();
    } finally {
      clearTimeout(timer);
    }
  }
}

function createUpstreamProblem(): Problem {
  return new Problem(502, "upstream_failed", "the upstream request failed or its response is invalid");
}
