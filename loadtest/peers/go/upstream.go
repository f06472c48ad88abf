package main

import (
	"encoding/json/v2"
	"errors"
	"math"
	"net/http"
	"net/url"
	"time"

	"github.com/valyala/fasthttp"
)

var (
	errUpstreamFailed  = newProblem(http.StatusBadGateway, "upstream_failed", "the upstream request failed or its response is invalid")
	errUpstreamTimeout = newProblem(http.StatusGatewayTimeout, "upstream_timeout", "the upstream request timed out")
)

// upstream calls the search vendor and tax service. fasthttp's client does so on the caller's
// goroutine, where net/http's hands each call to two others.
type upstream struct {
	client            *fasthttp.HostClient
	searchURL, taxURL string
}

type hit struct {
	ID         int64  `json:"id"`
	SKU        string `json:"sku"`
	Name       string `json:"title"`
	PriceCents int64  `json:"price_cents"`
}

type searchResult struct {
	ID         int64  `json:"id"`
	SKU        string `json:"sku"`
	Name       string `json:"name"`
	PriceCents int64  `json:"price_cents"`
}

func newUpstream(address string) (*upstream, error) {
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" {
		return nil, errors.New("expected http://host:port")
	}
	client := &fasthttp.HostClient{
		Addr:                      fasthttp.AddMissingPort(base.Host, false),
		MaxConns:                  math.MaxInt32,
		MaxIdleConnDuration:       90 * time.Second,
		MaxIdemponentCallAttempts: 2,
		NoDefaultUserAgentHeader:  true,
	}
	// fasthttp detects a closed idle connection only by using it, and the other idle connections are then stale too.
	// Both requests are idempotent, and the second attempt keeps the first one's deadline.
	client.RetryIfErr = func(_ *fasthttp.Request, _ int, err error) (resetTimeout, retry bool) {
		if errors.Is(err, fasthttp.ErrTimeout) {
			return false, false
		}
		client.CloseIdleConnections()
		return false, true
	}
	return &upstream{client, base.JoinPath("search").String() + "?q=", base.JoinPath("tax").String()}, nil
}

func (u *upstream) search(query string) ([]searchResult, error) {
	var responseBody struct {
		Hits *[]hit `json:"hits"`
	}
	if _, err := u.sendRequest(u.searchURL+url.QueryEscape(query), nil, &responseBody); err != nil {
		return nil, err
	}
	if responseBody.Hits == nil {
		return nil, errUpstreamFailed
	}
	results := make([]searchResult, len(*responseBody.Hits))
	for i, found := range *responseBody.Hits {
		results[i] = searchResult(found)
	}
	return results, nil
}

func (u *upstream) calculateTax(subtotalCents int64, region string) (int64, error) {
	requestBody := struct {
		SubtotalCents int64  `json:"subtotal_cents"`
		Region        string `json:"region"`
	}{subtotalCents, region}
	var responseBody struct {
		TaxCents *int64 `json:"tax_cents"`
	}
	switch status, err := u.sendRequest(u.taxURL, &requestBody, &responseBody); {
	case status == http.StatusUnprocessableEntity:
		return 0, newBadRequest("bad_region", "no tax rate exists for region %q", region)
	case err != nil:
		return 0, err
	case responseBody.TaxCents == nil:
		return 0, errUpstreamFailed
	}
	return *responseBody.TaxCents, nil
}

// sendRequest sends a POST if requestBody is not nil, otherwise a GET. Any status other than 200 is an error.
func (u *upstream) sendRequest(address string, requestBody, responseBody any) (status int, err error) {
	request, response := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	defer fasthttp.ReleaseRequest(request)
	defer fasthttp.ReleaseResponse(response)
	request.SetRequestURI(address)
	if requestBody != nil {
		request.Header.SetMethod(http.MethodPost)
		request.Header.SetContentType("application/json")
		if err := json.MarshalWrite(request.BodyWriter(), requestBody, jsonOptions); err != nil {
			return 0, err
		}
	}
	started := time.Now()
	if err := u.client.DoTimeout(request, response, backendTimeout); err != nil {
		if time.Since(started) >= backendTimeout {
			return 0, errUpstreamTimeout
		}
		return 0, errUpstreamFailed
	}
	status = response.StatusCode()
	if status != http.StatusOK || json.Unmarshal(response.Body(), responseBody, jsonOptions) != nil {
		return status, errUpstreamFailed
	}
	return status, nil
}
