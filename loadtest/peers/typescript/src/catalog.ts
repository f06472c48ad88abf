import type { Cache } from "./cache.ts";
import { getParam, hasControlCharacter, INT64_MAX, parseInteger, type Query } from "./params.ts";
import { Problem } from "./problem.ts";
import type { Store } from "./store.ts";
import type { Upstream } from "./upstream.ts";

const MAX_QUERY_LENGTH = 200;

/** The product, list, search and home routes. */
export class CatalogService {
  readonly #store: Store;
  readonly #cache: Cache;
  readonly #upstream: Upstream;

  constructor(store: Store, cache: Cache, upstream: Upstream) {
    this.#store = store;
    this.#cache = cache;
    this.#upstream = upstream;
  }

  getProductJson(idText: string): Promise<string> {
    const id = parseInteger("id", idText, 1n, INT64_MAX, "bad_id");
    return this.#cache.getOrLoad(`product:${id}`, async () => {
      const [product] = await this.#store.findProduct(id);
      if (!product) throw new Problem(404, "product_not_found", `product ${id} does not exist`);
      return JSON.stringify(product);
    });
  }

  async listProducts(query: Query) {
    const limit = Number(parseInteger("limit", getParam(query, "limit") || "20", 1n, 100n, "bad_query"));
    const afterId = parseInteger("cursor", getParam(query, "cursor") || "0", 0n, INT64_MAX, "bad_query");
    const category = getParam(query, "category");
    if (hasControlCharacter(category)) throw new Problem(400, "bad_query", "category has a control character");
    // Fetch limit + 1 rows to detect whether a next page exists.
    const products = await this.#store.listProducts(category, afterId, limit + 1);
    const hasNextPage = products.splice(limit).length > 0;
    return { products, next_cursor: hasNextPage ? String(products.at(-1)?.id) : null };
  }

  async searchProducts(query: Query) {
    // String.prototype.trim would also remove white space outside ASCII.
    const text = /[^\t-\r ](?:.*[^\t-\r ])?/s.exec(getParam(query, "q"))?.[0];
    if (!text || [...text].length > MAX_QUERY_LENGTH || hasControlCharacter(text)) {
      throw new Problem(400, "bad_query", `q must be 1 to ${MAX_QUERY_LENGTH} characters with no control character`);
    }
    return { query: text, results: await this.#upstream.search(text) };
  }

  async getHome() {
    const [featured, topProducts, banner] = await Promise.all([
      this.#upstream.search("featured"),
      this.#store.findMostPopular(),
      this.#cache.getOrLoad("banner", () => this.#store.readBanner()),
    ]);
    return { featured, top_products: topProducts, banner };
  }
}
