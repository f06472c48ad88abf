package dev.storefront.lab.environment;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Platform;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The Docker engine, through its command line and its statistics endpoint. */
public final class DockerClient {
    private static @Nullable String socketPath;

    private DockerClient() {}

    public static boolean isAvailable() {
        return Platform.findExecutable("docker").isPresent()
                && tryReadOutput("docker", "info").isPresent();
    }

    static boolean isRunning(String container) {
        return tryReadOutput("docker", "inspect", "--format", "{{.State.Running}}", container)
                .filter("true"::equals)
                .isPresent();
    }

    /** Uses the Engine API, because {@code docker stats} prints rounded percentages and no throttling. */
    public static ResourceMonitor startMonitor(String container) {
        return new ContainerMonitor(
                createEndpointReader(container + "/stats?stream=false&one-shot=true"),
                createEndpointReader(container + "/top?ps_args=-eo%20pid,rss"));
    }

    static void appendLogs(String container, Path logFile) {
        try {
            ProcessSpec.of("docker logs", "docker", "logs", container)
                    .withLogFile(logFile)
                    .run();
        } catch (LauncherException e) {
            System.out.println("    " + logFile + " is incomplete: " + e.getSummary());
        }
    }

    static String describeImage(String image) {
        return "image "
                + tryReadOutput("docker", "image", "inspect", "--format", "{{.Id}}", image)
                        .orElse("unknown") + " on Docker "
                + tryReadOutput("docker", "version", "--format", "{{.Server.Version}}")
                        .orElse("unknown");
    }

    private static Supplier<String> createEndpointReader(String containerPath) {
        String url = "http://localhost/containers/" + containerPath;
        String path = getSocketPath();
        return () -> tryReadOutput("curl", "--silent", "--fail", "--unix-socket", path, url)
                .orElse("{}");
    }

    private static synchronized String getSocketPath() {
        if (socketPath == null) {
            String host = ProcessSpec.of(
                            "docker", "docker", "context", "inspect", "--format", "{{.Endpoints.docker.Host}}")
                    .readOutput();
            if (!host.startsWith("unix://") || Platform.findExecutable("curl").isEmpty()) {
                throw new LauncherException(
                        "reading a container's counters requires curl and an engine on a Unix socket, "
                                + "and this one is at " + host + "; use MODE=local");
            }
            socketPath = host.substring("unix://".length());
        }
        return socketPath;
    }

    /** Returns the output of {@code command}, or empty if it is not installed or fails. */
    public static Optional<String> tryReadOutput(String... command) {
        try {
            return Optional.of(ProcessSpec.of(command[0], command)
                    .withDirectory(Project.getRoot())
                    .readOutput());
        } catch (LauncherException _) {
            return Optional.empty();
        }
    }
}
