package main

import (
	"encoding/json/v2"
	"math"
	"net/http"
	"strconv"
	"strings"
)

type page struct {
	Products   []product `json:"products"`
	NextCursor *string   `json:"next_cursor"`
}

func (a *app) getProduct(r *http.Request) (any, error) {
	text := strings.TrimPrefix(r.URL.Path, productPath)
	id, ok := parseInteger(text, 1, math.MaxInt64)
	if !ok {
		return nil, newBadRequest("bad_id", "id %q is not an integer from 1 to 2^63-1", text)
	}
	body, err := a.cache.getOrLoad("product:"+strconv.FormatInt(id, 10), func() ([]byte, error) {
		found, err := a.store.findProduct(id)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, newProblem(http.StatusNotFound, "product_not_found", "product %d does not exist", id)
		}
		return json.Marshal(&found[0], jsonOptions)
	})
	return encodedJSON(body), err
}

func (a *app) listProducts(r *http.Request) (any, error) {
	query := parseQuery(r)
	limit, err := parseIntegerParam(query, "limit", 1, 100, 20)
	if err != nil {
		return nil, err
	}
	afterID, err := parseIntegerParam(query, "cursor", 0, math.MaxInt64, 0)
	if err != nil {
		return nil, err
	}
	category := query.Get("category")
	if !isPlainText(category) {
		return nil, newBadRequest("bad_query", "category has a control character")
	}
	// Fetch limit + 1 rows to detect whether a next page exists.
	products, err := a.store.listProducts(category, afterID, limit+1)
	if int64(len(products)) <= limit {
		return &page{products, nil}, err
	}
	cursor := strconv.FormatInt(products[limit-1].ID, 10)
	return &page{products[:limit], &cursor}, err
}
