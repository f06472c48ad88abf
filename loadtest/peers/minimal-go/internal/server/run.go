// Package server contains the startup code and the responses that the minimal servers share.
package server

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"

	"github.com/docker/go-units"

	_ "storefront/peer/cpuprofile"
)

// Run calls serve with a listener on HOST and PORT, and returns on SIGTERM. On an error it exits with status 1.
func Run(serve func(net.Listener) error) {
	if err := serveUntilTerminated(serve); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[0], err)
		os.Exit(1)
	}
}

func serveUntilTerminated(serve func(net.Listener) error) error {
	if err := configureRuntime(); err != nil {
		return err
	}
	terminated, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	address := net.JoinHostPort(cmp.Or(os.Getenv("HOST"), "127.0.0.1"), cmp.Or(os.Getenv("PORT"), "8080"))
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	serveError := make(chan error, 1)
	go func() { serveError <- serve(listener) }()
	select {
	case err := <-serveError:
		return err
	case <-terminated.Done():
		return nil
	}
}

// configureRuntime applies the same limits and GOGC default as the Go peer.
func configureRuntime() error {
	cpuText := cmp.Or(os.Getenv("SVC_CPUS"), "2")
	cpuCount, err := strconv.ParseFloat(cpuText, 64)
	if err != nil || !(cpuCount > 0 && cpuCount <= math.MaxInt32) {
		return fmt.Errorf("SVC_CPUS is %q; expected a positive number", cpuText)
	}
	memoryBytes, err := units.RAMInBytes(cmp.Or(os.Getenv("SVC_MEM"), "512m"))
	if err != nil {
		return fmt.Errorf("SVC_MEM: %w", err)
	}
	runtime.GOMAXPROCS(int(math.Ceil(cpuCount)))
	debug.SetMemoryLimit(memoryBytes / 10 * 9)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	return nil
}
