package main

import (
	"net/http"
	"strings"
)

const productPath = "/products/"

type route struct {
	method  string
	handler func(*http.Request) (any, error)
}

// router is a plain map, since ServeMux would redirect unclean paths and write errors of its own.
type router map[string]route

var healthResponse any = encodedJSON(`{"status":"ok"}`)

func (a *app) buildRouter() router {
	routes := router{
		"/health":            {http.MethodGet, func(*http.Request) (any, error) { return healthResponse, nil }},
		"/ready":             {http.MethodGet, func(*http.Request) (any, error) { return healthResponse, a.store.ping() }},
		"/products":          {http.MethodGet, a.listProducts},
		productPath + "{id}": {http.MethodGet, a.getProduct},
		"/search":            {http.MethodGet, a.searchProducts},
		"/home":              {http.MethodGet, a.getHome},
		"/cart/checkout":     {http.MethodPost, a.createQuote},
	}
	if a.isDemo {
		routes["/reports/revenue"] = route{http.MethodPost, reportRevenue}
	}
	if a.warehouse != nil {
		routes["/v1/processorder"] = route{http.MethodPost, a.processOrder}
	}
	return routes
}

func (routes router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := r.URL.EscapedPath()
	if id, found := strings.CutPrefix(path, productPath); found && id != "" && !strings.Contains(id, "/") {
		path = productPath + "{id}"
	}
	route, found := routes[path]
	if !found {
		writeProblem(w, r, newProblem(http.StatusNotFound, "not_found", "no route matches the request path"))
		return
	}
	if r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet) {
		w.Header().Set("Allow", route.method)
		writeProblem(w, r, newProblem(http.StatusMethodNotAllowed, "method_not_allowed", "this route allows only %s", route.method))
		return
	}
	response, err := route.handler(r)
	if err != nil {
		writeProblem(w, r, err)
		return
	}
	writeJSON(w, http.StatusOK, jsonType, response)
}
