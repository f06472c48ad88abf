package main

import "net/http"

const (
	maxItemCount = 500
	maxQuantity  = 10_000
)

type cart struct {
	Items  []cartItem `json:"items"`
	Region *string    `json:"region"`
}

type cartItem struct {
	SKU string `json:"sku"`
	Qty int64  `json:"qty"`
}

type line struct {
	SKU            string `json:"sku"`
	Qty            int64  `json:"qty"`
	UnitPriceCents int64  `json:"unit_price_cents"`
	LineTotalCents int64  `json:"line_total_cents"`
}

type quoteResponse struct {
	Lines         []line `json:"lines"`
	SubtotalCents int64  `json:"subtotal_cents"`
	TaxCents      int64  `json:"tax_cents"`
	TotalCents    int64  `json:"total_cents"`
	Currency      string `json:"currency"`
}

func (a *app) createQuote(r *http.Request) (any, error) {
	request, err := readObject[cart](r)
	if err != nil {
		return nil, err
	}
	lines, err := mergeLines(request.Items)
	if err != nil {
		return nil, err
	}
	skus := make([]string, len(lines))
	for i := range lines {
		skus[i] = lines[i].SKU
	}
	prices, err := a.store.findPrices(skus)
	if err != nil {
		return nil, err
	}

	quote := &quoteResponse{Lines: lines, Currency: a.currency}
	var taxableCents int64
	for i := range lines {
		l := &lines[i]
		price, found := prices[l.SKU]
		if !found {
			return nil, newBadRequest("unknown_sku", "unknown sku %q", l.SKU)
		}
		l.UnitPriceCents, l.LineTotalCents = price.cents, price.cents*l.Qty
		quote.SubtotalCents += l.LineTotalCents
		if price.taxable {
			taxableCents += l.LineTotalCents
		}
	}

	region := a.defaultRegion
	if request.Region != nil {
		region = *request.Region
	}
	quote.TaxCents, err = a.upstream.calculateTax(taxableCents, region)
	quote.TotalCents = quote.SubtotalCents + quote.TaxCents
	return quote, err
}

// mergeLines validates items and merges a repeated SKU into its first line.
func mergeLines(items []cartItem) ([]line, error) {
	if len(items) == 0 || len(items) > maxItemCount {
		return nil, newBadRequest("invalid_cart", "items must contain 1 to %d entries", maxItemCount)
	}
	lines := make([]line, 0, len(items))
	positions := make(map[string]int, len(items))
	for index, item := range items {
		if item.SKU == "" || !isPlainText(item.SKU) {
			return nil, newBadRequest("invalid_cart", "item %d requires a sku with no control character", index)
		}
		position, seen := positions[item.SKU]
		if !seen {
			position = len(lines)
			positions[item.SKU] = position
			lines = append(lines, line{SKU: item.SKU})
		}
		if item.Qty < 1 || item.Qty > maxQuantity-lines[position].Qty {
			return nil, newBadRequest("invalid_cart", "item %d requires a qty of 1 or more, and at most %d for its SKU", index, maxQuantity)
		}
		lines[position].Qty += item.Qty
	}
	return lines, nil
}
