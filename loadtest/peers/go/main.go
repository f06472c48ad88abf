// The Go peer: the storefront's benchmarked endpoints on net/http.
package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	_ "storefront/peer/cpuprofile"
)

// backendTimeout limits each Postgres query, each upstream request, and all warehouse calls of one order.
const backendTimeout = 1500 * time.Millisecond

type app struct {
	settings
	store     *store
	cache     *cache
	upstream  *upstream
	warehouse *warehouse // nil without INVENTORY_URL
	isDemo    bool
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "go peer:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var a app
	if a.settings, err = readSettings(); err != nil {
		return err
	}
	a.configureRuntime()

	startupCtx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if a.store, err = openStore(startupCtx, a.databaseURL, a.poolSize); err != nil {
		return fmt.Errorf("DATABASE_URL: %w", err)
	}
	shopID, isDemo, err := a.store.readShop(startupCtx)
	if err != nil {
		return fmt.Errorf("cannot read the shop; run bin/storefront migrate first: %w", err)
	}
	a.isDemo = isDemo
	if a.cache, err = newCache(a.redisURL, shopID); err != nil {
		return fmt.Errorf("REDIS_URL: %w", err)
	}
	if a.upstream, err = newUpstream(a.upstreamURL); err != nil {
		return fmt.Errorf("UPSTREAM_URL: %w", err)
	}
	if a.inventoryURL != "" {
		if a.warehouse, err = newWarehouse(a.inventoryURL); err != nil {
			return fmt.Errorf("INVENTORY_URL: %w", err)
		}
	}
	return http.ListenAndServe(a.address, a.buildRouter())
}
