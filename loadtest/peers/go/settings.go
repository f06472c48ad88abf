package main

import (
	"cmp"
	"fmt"
	"math"
	"net"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/docker/go-units"
)

type settings struct {
	address, databaseURL, redisURL, upstreamURL, inventoryURL string
	currency, defaultRegion                                   string
	poolSize, cpus                                            int
	memoryBytes                                               int64
}

func readSettings() (s settings, err error) {
	for _, name := range []string{"DATABASE_URL", "REDIS_URL", "UPSTREAM_URL"} {
		if os.Getenv(name) == "" {
			return s, fmt.Errorf("%s is not set", name)
		}
	}
	s = settings{
		address:       net.JoinHostPort(getEnv("HOST", "127.0.0.1"), getEnv("PORT", "8080")),
		databaseURL:   os.Getenv("DATABASE_URL"),
		redisURL:      os.Getenv("REDIS_URL"),
		upstreamURL:   os.Getenv("UPSTREAM_URL"),
		inventoryURL:  os.Getenv("INVENTORY_URL"),
		currency:      getEnv("CURRENCY", "GBP"),
		defaultRegion: getEnv("DEFAULT_REGION", "UK"),
	}
	if s.poolSize, err = parseRoundedUp("DB_POOL_SIZE", "10"); err != nil {
		return s, err
	}
	if s.cpus, err = parseRoundedUp("SVC_CPUS", "2"); err != nil {
		return s, err
	}
	if s.memoryBytes, err = units.RAMInBytes(getEnv("SVC_MEM", "512m")); err != nil {
		return s, fmt.Errorf("SVC_MEM: %w", err)
	}
	return s, nil
}

// configureRuntime reserves 10% of SVC_MEM for memory that the Go runtime does not track.
func (s settings) configureRuntime() {
	runtime.GOMAXPROCS(s.cpus)
	debug.SetMemoryLimit(s.memoryBytes / 10 * 9)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200) // the live heap is so small that the default collects very often
	}
}

func getEnv(name, defaultValue string) string {
	return cmp.Or(os.Getenv(name), defaultValue)
}

func parseRoundedUp(name, defaultValue string) (int, error) {
	text := getEnv(name, defaultValue)
	if number, err := strconv.ParseFloat(text, 64); err == nil && number > 0 && number <= math.MaxInt32 {
		return int(math.Ceil(number)), nil
	}
	return 0, fmt.Errorf("%s is %q; expected a positive number", name, text)
}
