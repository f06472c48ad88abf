package main

import (
	"net/http"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"
)

type searchResults struct {
	Query   string         `json:"query"`
	Results []searchResult `json:"results"`
}

type homePage struct {
	Featured    []searchResult `json:"featured"`
	TopProducts []product      `json:"top_products"`
	Banner      string         `json:"banner"`
}

func (a *app) searchProducts(r *http.Request) (any, error) {
	query := strings.Trim(parseQuery(r).Get("q"), " \t\n\v\f\r")
	if query == "" || utf8.RuneCountInString(query) > 200 || !isPlainText(query) {
		return nil, newBadRequest("bad_query", "q must be 1 to 200 characters with no control character")
	}
	results, err := a.upstream.search(query)
	return &searchResults{query, results}, err
}

func (a *app) getHome(*http.Request) (any, error) {
	var page homePage
	var group errgroup.Group
	group.Go(func() (err error) {
		page.TopProducts, err = a.store.findMostPopular()
		return err
	})
	group.Go(func() error {
		banner, err := a.cache.getOrLoad("banner", a.store.readBanner)
		page.Banner = string(banner)
		return err
	})
	featured, searchErr := a.upstream.search("featured")
	if err := group.Wait(); err != nil {
		return nil, err
	}
	page.Featured = featured
	return &page, searchErr
}
