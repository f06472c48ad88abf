package main

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const selectProducts = `select id, sku, handle, name, description, category, price_cents, image_url
	from products where `

// The constant limit (max page size plus one) lets Postgres reuse one plan.
const (
	pagePrefix = "select * from (" + selectProducts + "listed and "
	pageSuffix = " order by id limit 101) page order by id limit $2"
)

var errUnavailable = newProblem(http.StatusServiceUnavailable, "unavailable", "the database is unavailable")

// store is a fixed pool of Postgres connections. pgx prepares each statement once per connection.
type store struct{ pool *pgxpool.Pool }

type product struct {
	ID          int64   `json:"id"`
	SKU         string  `json:"sku"`
	Handle      string  `json:"handle"`
	Name        string  `json:"name"`
	Description string  `json:"description"`
	Category    string  `json:"category"`
	PriceCents  int64   `json:"price_cents"`
	ImageURL    *string `json:"image_url"`
}

type pricing struct {
	cents   int64
	taxable bool
}

// openStore opens every connection before it returns.
func openStore(ctx context.Context, url string, size int) (*store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	config.MinConns, config.MaxConns = int32(size), int32(size)
	config.ConnConfig.ConnectTimeout = 2 * backendTimeout
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	for range size {
		connection, err := pool.Acquire(ctx)
		if err != nil {
			return nil, err
		}
		defer connection.Release()
	}
	return &store{pool}, nil
}

func (s *store) readShop(ctx context.Context) (id string, isDemo bool, err error) {
	err = s.pool.QueryRow(ctx, "select id::text, kind is not distinct from 'demo' from shop").Scan(&id, &isDemo)
	return id, isDemo, err
}

func (s *store) ping() error {
	return s.query("select 1", nil, []any{nil}, func() {})
}

// findProduct returns zero or one product.
func (s *store) findProduct(id int64) ([]product, error) {
	return s.queryProducts(1, selectProducts+"published and id = $1", id)
}

func (s *store) listProducts(category string, afterID, limit int64) ([]product, error) {
	if category == "" {
		return s.queryProducts(limit, pagePrefix+"id > $1"+pageSuffix, afterID, limit)
	}
	return s.queryProducts(limit, pagePrefix+"category = $3 and id > $1"+pageSuffix, afterID, limit, category)
}

func (s *store) findMostPopular() ([]product, error) {
	return s.queryProducts(10, selectProducts+"listed order by popularity desc, id limit 10")
}

func (s *store) readBanner() (text []byte, err error) {
	err = s.query("select text from banner", nil, []any{&text}, func() {})
	return text, err
}

func (s *store) findPrices(skus []string) (map[string]pricing, error) {
	prices := make(map[string]pricing, len(skus))
	var sku string
	var price pricing
	err := s.query("select sku, price_cents, taxable from products where published and sku = any((select $1::text[])::text[])",
		[]any{skus}, []any{&sku, &price.cents, &price.taxable}, func() { prices[sku] = price })
	return prices, err
}

func (s *store) queryProducts(capacity int64, sql string, args ...any) ([]product, error) {
	products := make([]product, 0, capacity)
	var p product
	columns := []any{&p.ID, &p.SKU, &p.Handle, &p.Name, &p.Description, &p.Category, &p.PriceCents, &p.ImageURL}
	err := s.query(sql, args, columns, func() { products = append(products, p) })
	return products, err
}

// query does not use the request's context: pgx closes a connection whose query is cancelled,
// so clients that disconnect under load would churn the pool.
func (s *store) query(sql string, args, columns []any, onRow func()) error {
	ctx, cancel := context.WithTimeout(context.Background(), backendTimeout)
	defer cancel()
	rows, _ := s.pool.Query(ctx, sql, args...) // ForEachRow reports the error
	if _, err := pgx.ForEachRow(rows, columns, func() error { onRow(); return nil }); err != nil {
		return errUnavailable
	}
	return nil
}
