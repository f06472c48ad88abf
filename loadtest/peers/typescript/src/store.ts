import { Pool, type PoolClient, type QueryResultRow, types } from "pg";
import { Problem } from "./problem.ts";
import { BACKEND_TIMEOUT_MS } from "./settings.ts";

const SELECT_PRODUCTS =
  "select id, sku, handle, name, description, category, price_cents, image_url from products where";

// The constant limit (max page size plus one) lets Postgres reuse one plan.
const buildPageSql = (condition: string) =>
  `select * from (${SELECT_PRODUCTS} listed and ${condition} order by id limit 101) page order by id limit $2`;

const STATEMENTS = {
  ping: "select 1",
  product: `${SELECT_PRODUCTS} published and id = $1`,
  page: buildPageSql("id > $1"),
  categoryPage: buildPageSql("category = $3 and id > $1"),
  mostPopular: `${SELECT_PRODUCTS} listed order by popularity desc, id limit 10`,
  banner: "select text from banner",
  prices: "select sku, price_cents, taxable from products where published and sku = any((select $1::text[])::text[])",
};

/** A row of SELECT_PRODUCTS. The other columns are only serialized. */
type Product = { id: number };
type Price = { sku: string; price_cents: number; taxable: boolean };

types.setTypeParser(types.builtins.INT8, Number);

/** A fixed pool of Postgres connections. pg prepares each named statement once per connection. */
export class Store {
  readonly #pool: Pool;

  constructor(url: string, poolSize: number) {
    this.#pool = new Pool({
      connectionString: url,
      max: poolSize,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: BACKEND_TIMEOUT_MS,
    });
    // An error event without a listener would terminate the process. The pool discards the connection.
    this.#pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  /** Opens every connection and returns the shop's row. */
  async connect(): Promise<{ id: string; isDemo: boolean }> {
    try {
      const clients = await Promise.all(Array.from({ length: this.#pool.options.max }, () => this.#pool.connect()));
      for (const client of clients) client.release();
      const { rows } = await this.#pool.query(
        `select id::text, kind is not distinct from 'demo' as "isDemo" from shop`,
      );
      return rows[0];
    } catch (cause) {
      throw new Error(`check DATABASE_URL, and run bin/storefront migrate first: ${cause}`, { cause });
    }
  }

  ping(): Promise<unknown> {
    return this.#runQuery("ping");
  }

  /** Returns zero or one product. */
  findProduct(id: bigint): Promise<Product[]> {
    return this.#runQuery("product", [id]);
  }

  listProducts(category: string, afterId: bigint, limit: number): Promise<Product[]> {
    return category
      ? this.#runQuery("categoryPage", [afterId, limit, category])
      : this.#runQuery("page", [afterId, limit]);
  }

  findMostPopular(): Promise<Product[]> {
    return this.#runQuery("mostPopular");
  }

  async readBanner(): Promise<string> {
    const [row] = await this.#runQuery<{ text: string }>("banner");
    return row?.text ?? "";
  }

  async findPrices(skus: string[]): Promise<Map<string, Price>> {
    const rows = await this.#runQuery<Price>("prices", [skus]);
    return new Map(rows.map((row) => [row.sku, row]));
  }

  /** The wait for a connection counts towards the timeout. */
  async #runQuery<Row extends QueryResultRow>(name: keyof typeof STATEMENTS, values: unknown[] = []): Promise<Row[]> {
    const deadline = Date.now() + BACKEND_TIMEOUT_MS;
    let client: PoolClient | undefined;
    try {
      client = await this.#pool.connect();
      const query = { name, text: STATEMENTS[name], values, query_timeout: Math.max(1, deadline - Date.now()) };
      const { rows } = await client.query<Row>(query);
      client.release();
      return rows;
    } catch {
      client?.release(true);
      throw new Problem(503, "unavailable", "the database is unavailable");
    }
  }
}
