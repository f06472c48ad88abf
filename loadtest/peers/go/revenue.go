package main

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"math/bits"
	"net/http"
	"strconv"
)

const (
	maxRevenueBodyBytes = 32 << 20
	maxRevenueCents     = 1<<53 - 1
)

var errMalformedOrders = newBadRequest("bad_json", "the body is not one JSON array of orders with fields of the expected types")

type revenueReport struct {
	Orders       int    `json:"orders"`
	RevenueCents uint64 `json:"revenue_cents"`
	// The remainder below one cent. It starts at half a cent, so that RevenueCents is rounded half up.
	micros uint64
}

// reportRevenue sums orders as it parses them, so the first error in the document is reported.
func reportRevenue(r *http.Request) (any, error) {
	body := acquireBuffer()
	defer releaseBuffer(body)
	if err := readBody(r, maxRevenueBodyBytes, body); err != nil {
		return nil, err
	}
	parser := jsontext.NewDecoder(body, jsonOptions)
	if !consumeToken(parser, '[') {
		return nil, errMalformedOrders
	}
	report := &revenueReport{micros: microsPerCent / 2}
	for ; parser.PeekKind() != ']'; report.Orders++ {
		if err := report.addOrder(parser); err != nil {
			return nil, err
		}
	}
	if !consumeToken(parser, ']') {
		return nil, errMalformedOrders
	}
	if _, err := parser.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errMalformedOrders
	}
	return report, nil
}

func (report *revenueReport) addOrder(parser *jsontext.Decoder) error {
	switch start, _ := parser.ReadToken(); start.Kind() {
	case '{':
	case 'n':
		return report.newValidationError("expected an object, not null")
	default:
		return errMalformedOrders
	}
	var qty int64
	var price uint64
	var hasQty, hasPrice bool
	for parser.PeekKind() != '}' {
		name, err := parser.ReadValue()
		if err != nil {
			return errMalformedOrders
		}
		if bytes.IndexByte(name, '\\') >= 0 {
			name = name.Clone()
			name.Canonicalize() // removes redundant escapes; a name that it rejects is neither qty nor unit_price
		}
		isQty, isPrice := string(name) == `"qty"`, string(name) == `"unit_price"`
		value, err := parser.ReadValue()
		switch {
		case err != nil:
			return errMalformedOrders
		case !isQty && !isPrice:
		case value.Kind() == 'n':
			return report.newValidationError("qty and unit_price cannot be null")
		case value.Kind() != '0':
			return errMalformedOrders
		case isQty:
			if qty, err = strconv.ParseInt(string(value), 10, 64); err != nil {
				return errMalformedOrders
			}
			if hasQty = qty >= 0; !hasQty {
				return report.newValidationError("qty must be 0 or more")
			}
		default:
			if price, hasPrice = parsePriceMicros(value); !hasPrice {
				return report.newValidationError("unit_price must be " + priceRule)
			}
		}
	}
	if !consumeToken(parser, '}') {
		return errMalformedOrders
	}
	if !hasQty || !hasPrice {
		return report.newValidationError("qty and unit_price are required")
	}
	return report.add(uint64(qty), price)
}

func (report *revenueReport) add(qty, price uint64) error {
	high, low := bits.Mul64(qty, price)
	low, carry := bits.Add64(low, report.micros, 0)
	if high += carry; high < microsPerCent {
		cents, micros := bits.Div64(high, low, microsPerCent)
		if cents <= maxRevenueCents-report.RevenueCents {
			report.RevenueCents, report.micros = report.RevenueCents+cents, micros
			return nil
		}
	}
	return report.newValidationError("the sum exceeds 2^53-1 cents")
}

func (report *revenueReport) newValidationError(rule string) error {
	return newBadRequest("invalid_order", "order %d: %s", report.Orders, rule)
}

func consumeToken(parser *jsontext.Decoder, kind jsontext.Kind) bool {
	token, err := parser.ReadToken()
	return err == nil && token.Kind() == kind
}
