package main

import (
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"storefront/peer/warehousepb"
)

// A static window disables the pings with which gRPC estimates the bandwidth-delay product.
const flowControlWindowBytes = 1 << 20

type warehouse struct{ client warehousepb.WarehouseClient }

type itemResult struct {
	ItemID       string `json:"item_id"`
	SKU          string `json:"sku"`
	AvailableQty int64  `json:"available_qty"`
	Reserved     bool   `json:"reserved"`
	Status       string `json:"status"`
	Error        string `json:"error,omitzero"`
}

func newWarehouse(address string) (*warehouse, error) {
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay, reconnect.MaxDelay = 100*time.Millisecond, time.Second
	connection, err := grpc.NewClient("passthrough:///"+address,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: backendTimeout}),
		grpc.WithStaticStreamWindowSize(flowControlWindowBytes),
		grpc.WithStaticConnWindowSize(flowControlWindowBytes),
		grpc.WithDisableRetry(),
		grpc.WithNoProxy())
	if err != nil {
		return nil, err
	}
	return &warehouse{warehousepb.NewWarehouseClient(connection)}, nil
}

func (w *warehouse) reserve(ctx context.Context, orderID string, item orderItem) (result itemResult, beforeDeadline bool) {
	response, err := w.client.Reserve(ctx,
		&warehousepb.ReserveRequest{OrderId: orderID, ItemId: item.ItemID, Sku: item.SKU, Quantity: item.Quantity})
	result = itemResult{ItemID: item.ItemID, SKU: item.SKU, AvailableQty: response.GetAvailableQty(), Reserved: response.GetReserved()}
	switch {
	case err != nil:
		result.Status, result.Error = "PROCESSING_ERROR", "warehouse unavailable"
	case result.Reserved:
		result.Status = "CONFIRMED"
	default:
		result.Status = "OUT_OF_STOCK"
	}
	return result, status.Code(err) != codes.DeadlineExceeded
}
