import { join } from "node:path";
import { Client, credentials, status } from "@grpc/grpc-js";
import { loadSync, type MethodDefinition, type ServiceDefinition } from "@grpc/proto-loader";

const PROTO_FILE = join(import.meta.dirname, "../../../../upstream-mock/src/main/proto/warehouse.proto");

export type OrderItem = { itemId: string; sku: string; quantity: bigint };
type ItemResult = {
  item_id: string;
  sku: string;
  available_qty: number;
  reserved: boolean;
  status: string;
  error?: string;
};
type ReserveReply = { reserved: boolean; availableQty: number };

/** The gRPC warehouse, over one HTTP/2 connection. */
export class Warehouse {
  readonly #client: Client;
  readonly #reserveMethod: MethodDefinition<object, ReserveReply>;

  constructor(address: string) {
    const definitions = loadSync(PROTO_FILE, { longs: Number, defaults: true });
    const service = definitions["storefront.warehouse.Warehouse"] as ServiceDefinition;
    this.#reserveMethod = service.Reserve as MethodDefinition<object, ReserveReply>;
    this.#client = new Client(address, credentials.createInsecure(), {
      "grpc.enable_channelz": 0,
      "grpc.enable_retries": 0,
      "grpc.enable_http_proxy": 0,
      "grpc.service_config_disable_resolution": 1,
      "grpc.initial_reconnect_backoff_ms": 100,
      "grpc.max_reconnect_backoff_ms": 1000,
    });
  }

  /** Resolves to undefined if the deadline, in epoch milliseconds, is exceeded. */
  reserveItem(
    orderId: string,
    { itemId, sku, quantity }: OrderItem,
    deadline: number,
  ): Promise<ItemResult | undefined> {
    const { path, requestSerialize, responseDeserialize } = this.#reserveMethod;
    const request = { orderId, itemId, sku, quantity: String(quantity) };
    return new Promise((resolve) => {
      this.#client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request,
        { deadline },
        (error, reply) =>
          resolve(error?.code === status.DEADLINE_EXCEEDED ? undefined : createItemResult(itemId, sku, reply)),
      );
    });
  }
}

function createItemResult(itemId: string, sku: string, reply: ReserveReply | undefined): ItemResult {
  if (!reply) {
    return {
      item_id: itemId,
      sku,
      available_qty: 0,
      reserved: false,
      status: "PROCESSING_ERROR",
      error: "warehouse unavailable",
    };
  }
  const { availableQty, reserved } = reply;
  return {
    item_id: itemId,
    sku,
    available_qty: availableQty,
    reserved,
    status: reserved ? "CONFIRMED" : "OUT_OF_STOCK",
  };
}
