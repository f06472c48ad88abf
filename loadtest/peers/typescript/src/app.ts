import { maxHeaderSize } from "node:http";
import Fastify, { errorCodes, type FastifyInstance, type RouteShorthandOptions } from "fastify";
import { Cache } from "./cache.ts";
import { CatalogService } from "./catalog.ts";
import { createQuote } from "./checkout.ts";
import { handleError } from "./errors.ts";
import type { Query } from "./params.ts";
import { processOrder } from "./process-order.ts";
import { reportRevenue } from "./revenue.ts";
import type { Settings } from "./settings.ts";
import { Store } from "./store.ts";
import { Upstream } from "./upstream.ts";
import { Warehouse } from "./warehouse.ts";

const JSON_TYPE = "application/json; charset=utf-8";
const HEALTH_RESPONSE = { status: "ok" };

/** A request body is JSON regardless of its Content-Type. */
const JSON_BODY: RouteShorthandOptions = {
  onRequest(request, _reply, done) {
    request.raw.headers["content-type"] = "application/json";
    done();
  },
};

/** Connects to the servers and binds each route. */
export async function createApp(settings: Settings): Promise<FastifyInstance> {
  const store = new Store(settings.databaseUrl, settings.poolSize);
  const shop = await store.connect();
  const cache = new Cache(settings.redisUrl, shop.id);
  await cache.connect();
  const upstream = new Upstream(settings.upstreamUrl);
  const catalog = new CatalogService(store, cache, upstream);

  const app = Fastify({ frameworkErrors: handleError, routerOptions: { maxParamLength: maxHeaderSize } });
  app.setErrorHandler(handleError).setNotFoundHandler(() => Promise.reject(new errorCodes.FST_ERR_NOT_FOUND()));
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, (_request, body, done) =>
    done(null, body.toString()),
  );

  app.get("/health", () => HEALTH_RESPONSE);
  app.get("/ready", () => store.ping().then(() => HEALTH_RESPONSE));
  // Without the pattern, /products/ would match with an empty id.
  app.get<{ Params: { id: string } }>("/products/:id([^]+)", (request, reply) => {
    reply.type(JSON_TYPE);
    return catalog.getProductJson(request.params.id);
  });
  app.get<{ Querystring: Query }>("/products", (request) => catalog.listProducts(request.query));
  app.get<{ Querystring: Query }>("/search", (request) => catalog.searchProducts(request.query));
  app.get("/home", () => catalog.getHome());
  app.post<{ Body: string }>("/cart/checkout", JSON_BODY, (request) =>
    createQuote(request.body, store, upstream, settings),
  );
  if (shop.isDemo) {
    app.post<{ Body: string }>("/reports/revenue", { ...JSON_BODY, bodyLimit: 32 << 20 }, (request) =>
      reportRevenue(request.body),
    );
  }
  if (settings.inventoryUrl) {
    const warehouse = new Warehouse(settings.inventoryUrl);
    app.post<{ Body: string }>("/v1/processorder", JSON_BODY, ({ body, headers }) =>
      processOrder(body, headers["x-request-id"], warehouse),
    );
  }
  await app.ready();
  return app;
}
