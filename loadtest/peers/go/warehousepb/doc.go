// Package warehousepb is the gRPC client generated from the mock's warehouse.proto.
package warehousepb

//go:generate go run ./generate .
