package main

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"time"
	"uuid"
)

type order struct {
	CustomerID string      `json:"customer_id"` // decoded only to reject a value that is not a string
	Items      []orderItem `json:"items"`
}

type orderItem struct {
	ItemID    string    `json:"item_id"`
	SKU       string    `json:"sku"`
	Quantity  int64     `json:"quantity"`
	UnitPrice unitPrice `json:"unit_price"`
}

type unitPrice struct {
	micros     uint64
	outOfRange bool
}

type orderResponse struct {
	OrderID        string         `json:"order_id"`
	Status         string         `json:"status"`
	TotalAmount    jsontext.Value `json:"total_amount"`
	ProcessedAt    time.Time      `json:"processed_at"`
	ConfirmedItems []itemResult   `json:"confirmed_items"`
}

func (p *unitPrice) UnmarshalJSON(literal []byte) error {
	switch jsontext.Value(literal).Kind() {
	case 'n':
	case '0':
		micros, ok := parsePriceMicros(literal)
		*p = unitPrice{micros, !ok}
	default:
		return errors.New("expected a number")
	}
	return nil
}

func (a *app) processOrder(r *http.Request) (any, error) {
	request, err := readObject[order](r)
	if err != nil {
		return nil, err
	}
	if err := validateItems(request.Items); err != nil {
		return nil, err
	}
	response := &orderResponse{OrderID: resolveOrderID(r), Status: "CONFIRMED", TotalAmount: calculateTotalAmount(request.Items)}
	ctx, cancel := context.WithTimeout(context.Background(), backendTimeout)
	defer cancel()
	for _, item := range request.Items {
		result, beforeDeadline := a.warehouse.reserve(ctx, response.OrderID, item)
		if !beforeDeadline {
			response.Status = "TIMED_OUT"
			break
		}
		if !result.Reserved {
			response.Status = "PARTIALLY_CONFIRMED"
		}
		response.ConfirmedItems = append(response.ConfirmedItems, result)
	}
	response.ProcessedAt = time.Now().UTC().Truncate(time.Millisecond)
	return response, nil
}

func validateItems(items []orderItem) error {
	if len(items) == 0 || len(items) > maxItemCount {
		return newBadRequest("invalid_order", "items must contain 1 to %d entries", maxItemCount)
	}
	seen := make(map[string]bool, len(items))
	for index, item := range items {
		switch {
		case item.ItemID == "" || item.SKU == "" || item.Quantity < 1:
			return newBadRequest("invalid_order", "item %d requires an item_id, a sku and a positive quantity", index)
		case seen[item.ItemID]:
			return newBadRequest("invalid_order", "item %d repeats item_id %q", index, item.ItemID)
		case item.UnitPrice.outOfRange:
			return newBadRequest("invalid_order", "item %d requires a unit_price of %s", index, priceRule)
		}
		seen[item.ItemID] = true
	}
	return nil
}

func resolveOrderID(r *http.Request) string {
	id := r.Header.Get("X-Request-Id")
	if id == "" || len(id) > 128 || strings.ContainsFunc(id, func(c rune) bool { return c < '!' || c > '~' }) {
		return uuid.NewV4().String()
	}
	return id
}

// calculateTotalAmount returns the exact sum, rounded half up to two decimals.
func calculateTotalAmount(items []orderItem) jsontext.Value {
	var sum, quantity, price, cents big.Int
	sum.SetUint64(microsPerCent / 2)
	for _, item := range items {
		sum.Add(&sum, price.Mul(price.SetUint64(item.UnitPrice.micros), quantity.SetInt64(item.Quantity)))
	}
	sum.Quo(&sum, big.NewInt(microsPerCent)).QuoRem(&sum, big.NewInt(100), &cents)
	return fmt.Appendf(sum.Append(nil, 10), ".%02d", cents.Int64())
}
