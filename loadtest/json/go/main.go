// Times encoding/json parsing and summing an array of orders, with prices as floats.
//
// Usage: go run . PAYLOAD_FILE EXPECTED_CENTS SECONDS
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"
)

type order struct {
	Qty       int64   `json:"qty"`
	UnitPrice float64 `json:"unit_price"`
}

type metrics struct {
	Name           string  `json:"name"`
	P50            float64 `json:"p50_us"`
	P95            float64 `json:"p95_us"`
	PerSecond      float64 `json:"per_second"`
	BytesAllocated uint64  `json:"bytes_allocated"`
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 3 {
		return errors.New("usage: go run . PAYLOAD_FILE EXPECTED_CENTS SECONDS")
	}
	payload, payloadErr := os.ReadFile(args[0])
	expected, expectedErr := strconv.ParseInt(args[1], 10, 64)
	duration, durationErr := time.ParseDuration(args[2] + "s")
	if err := errors.Join(payloadErr, expectedErr, durationErr); err != nil {
		return err
	}
	operation := func() error { return checkSum(payload, expected) }

	if _, err := timeIterations(operation, duration/4); err != nil {
		return err
	}
	durations, err := timeIterations(operation, duration)
	if err != nil {
		return err
	}
	allocated, err := measureAllocatedBytes(operation, min(len(durations), 20))
	if err != nil {
		return err
	}
	var total time.Duration
	for _, elapsed := range durations {
		total += elapsed
	}
	slices.Sort(durations)
	micros := func(percentile int) float64 { return float64(durations[len(durations)*percentile/100]) / 1e3 }
	return json.NewEncoder(os.Stdout).Encode(
		metrics{"Go, encoding/json", micros(50), micros(95), float64(len(durations)) / total.Seconds(), allocated})
}

func checkSum(payload []byte, expectedCents int64) error {
	var orders []order
	if err := json.Unmarshal(payload, &orders); err != nil {
		return err
	}
	var revenue float64
	for _, o := range orders {
		revenue += float64(o.Qty) * o.UnitPrice
	}
	if cents := int64(math.Round(revenue * 100)); cents != expectedCents {
		return fmt.Errorf("the sum is %d cents; expected %d", cents, expectedCents)
	}
	return nil
}

// timeIterations repeats operation for duration, at least once.
func timeIterations(operation func() error, duration time.Duration) ([]time.Duration, error) {
	var durations []time.Duration
	for total := time.Duration(0); len(durations) == 0 || total < duration; total += durations[len(durations)-1] {
		started := time.Now()
		if err := operation(); err != nil {
			return nil, err
		}
		durations = append(durations, time.Since(started))
	}
	return durations, nil
}

// measureAllocatedBytes uses separate iterations, since reading the counters stops the world.
func measureAllocatedBytes(operation func() error, iterationCount int) (uint64, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range iterationCount {
		if err := operation(); err != nil {
			return 0, err
		}
	}
	runtime.ReadMemStats(&after)
	return (after.TotalAlloc - before.TotalAlloc) / uint64(iterationCount), nil
}
