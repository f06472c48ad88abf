package main

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

const (
	cacheTimeout = 100 * time.Millisecond
	cacheTTL     = 10 * time.Minute
)

// cache is cache-aside over Redis. A Redis failure is treated as a cache miss.
type cache struct {
	redis  *redis.Client
	prefix string
}

func newCache(url, shopID string) (*cache, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		return nil, err
	}
	options.Protocol = 2 // with RESP3 the client looks for push messages around each command
	options.ContextTimeoutEnabled = true
	options.MaxRetries = -1
	options.DialerRetries = 1
	logging.Disable() // otherwise the client logs each failed dial
	return &cache{redis.NewClient(options), "storefront:" + shopID + ":go:"}, nil
}

func (c *cache) getOrLoad(name string, load func() ([]byte, error)) ([]byte, error) {
	key := c.prefix + name
	readCtx, cancel := context.WithTimeout(context.Background(), cacheTimeout)
	hit, readErr := c.redis.Get(readCtx, key).Bytes()
	cancel()
	if readErr == nil {
		return hit, nil
	}
	value, err := load()
	if err == nil && errors.Is(readErr, redis.Nil) {
		writeCtx, cancel := context.WithTimeout(context.Background(), cacheTimeout)
		defer cancel()
		c.redis.Set(writeCtx, key, value, cacheTTL)
	}
	return value, err
}
