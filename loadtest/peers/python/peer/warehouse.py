"""The gRPC warehouse, over one HTTP/2 connection per worker."""

import grpc

from peer.proto.warehouse_pb2 import ReserveRequest
from peer.proto.warehouse_pb2_grpc import WarehouseStub

_CHANNEL_OPTIONS = [
    ("grpc.enable_channelz", 0),
    ("grpc.enable_retries", 0),
    ("grpc.enable_http_proxy", 0),
    ("grpc.http2.bdp_probe", 0),  # no pings to estimate the bandwidth-delay product
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
]


class Warehouse:
    def __init__(self, address: str) -> None:
        self._stub = WarehouseStub(grpc.aio.insecure_channel(address, _CHANNEL_OPTIONS))

    async def reserve_item(
        self, order_id: str, item_id: str, sku: str, quantity: int, timeout_seconds: float
    ) -> dict[str, object]:
        """Returns the item's entry in confirmed_items, or raises TimeoutError after timeout_seconds."""
        request = ReserveRequest(order_id=order_id, item_id=item_id, sku=sku, quantity=quantity)
        result: dict[str, object] = {"item_id": item_id, "sku": sku}
        try:
            reply = await self._stub.Reserve(request, timeout=timeout_seconds)
        except grpc.aio.AioRpcError as error:
            if error.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
                raise TimeoutError from None
            result.update(available_qty=0, reserved=False, status="PROCESSING_ERROR", error="warehouse unavailable")
        else:
            status = "CONFIRMED" if reply.reserved else "OUT_OF_STOCK"
            result.update(available_qty=reply.available_qty, reserved=reply.reserved, status=status)
        return result
