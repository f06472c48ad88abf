// Package cpuprofile records the CPU profile for the lab's flame graph. Import it for its side effect.
//
// If CPU_PROFILE names a file, the first SIGUSR1 starts the profile, and the second writes it and exits.
package cpuprofile

import (
	"log"
	"os"
	"os/signal"
	"runtime/pprof"
	"syscall"
)

func init() {
	path := os.Getenv("CPU_PROFILE")
	if path == "" {
		return
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	go func() {
		if err := recordProfile(path, signals); err != nil {
			log.Fatalln("CPU_PROFILE:", err)
		}
		os.Exit(0)
	}()
}

func recordProfile(path string, signals <-chan os.Signal) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	<-signals
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	<-signals
	pprof.StopCPUProfile()
	return file.Close()
}
