package dev.storefront.lab.environment;

import dev.storefront.lab.profiling.FlameGraphRecorder;

/** A target that was launched with the environment of {@code recorder}, and must therefore not be measured. */
public record ProfiledServer(TargetServer server, ProcessHandle process, FlameGraphRecorder recorder) {}
