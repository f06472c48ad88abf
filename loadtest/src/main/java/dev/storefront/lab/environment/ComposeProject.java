package dev.storefront.lab.environment;

import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.Ports;
import dev.storefront.launcher.ProcessSpec;
import dev.storefront.launcher.Project;
import dev.storefront.launcher.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A temporary Compose project with its own name, volume, password and ports. It never uses external servers. */
final class ComposeProject {
    private static final Pattern PASS_THROUGH_ENTRY = Pattern.compile("(?m)^ +- ([A-Z][A-Z0-9_]*) *(?:#.*)?$");

    private final String name = "storefront-lab-" + ProcessHandle.current().pid();
    private final String password = Secrets.generateSecret();
    private final int postgresPort = Ports.allocatePort();
    private final int redisPort = Ports.allocatePort();
    private final int mockPort = Ports.allocatePort();
    private final Map<String, String> environment;

    ComposeProject(TestEnvironmentSettings settings) {
        environment = new HashMap<>();
        listPassThroughVariables().forEach(variable -> environment.put(variable, ""));
        Stream.of("DATABASE_URL", "REDIS_URL", "UPSTREAM_URL", "INVENTORY_URL")
                .forEach(variable -> environment.put(variable, ""));
        environment.putAll(Map.of(
                "DEMO_PRODUCTS", Integer.toString(settings.productCount()),
                "POSTGRES_PASSWORD", password,
                "LAB_POSTGRES_PORT", Integer.toString(postgresPort),
                "LAB_REDIS_PORT", Integer.toString(redisPort),
                "LAB_MOCK_PORT", Integer.toString(mockPort)));
    }

    /** Returns the list entries of docker-compose.yml that have no value, which Compose would copy from the shell. */
    static List<String> listPassThroughVariables() {
        Path file = Project.getRoot().resolve("docker-compose.yml");
        try {
            return PASS_THROUGH_ENTRY
                    .matcher(Files.readString(file))
                    .results()
                    .map(entry -> entry.group(1))
                    .toList();
        } catch (IOException e) {
            throw new LauncherException("cannot read " + file, e);
        }
    }

    ProcessSpec createProcessSpec(List<String> arguments) {
        return ProcessSpec.of("docker compose " + arguments.getFirst(), buildCommand(arguments))
                .withDirectory(Project.getRoot())
                .withEnvironment(environment);
    }

    ProcessSpec createProcessSpec(String... arguments) {
        return createProcessSpec(List.of(arguments));
    }

    String getContainerName(String service) {
        return name + "-" + service + "-1";
    }

    /** Returns the name that Compose assigns to the image of {@code service}. */
    String getImageName(String service) {
        return name + "-" + service;
    }

    Backends createBackends() {
        return Backends.createWithCounters(
                "postgres://storefront:" + password + "@" + Ports.LOOPBACK + ":" + postgresPort + "/storefront",
                "redis://" + Ports.LOOPBACK + ":" + redisPort,
                "http://" + Ports.LOOPBACK + ":" + mockPort);
    }

    /** Uses ProcessBuilder, because {@link ProcessSpec} starts nothing during shutdown. */
    void remove() {
        try {
            new ProcessBuilder(buildCommand(
                            List.of("down", "--volumes", "--remove-orphans", "--rmi=local", "--timeout=1")))
                    .directory(Project.getRoot().toFile())
                    .inheritIO()
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new LauncherException("cannot remove the compose project " + name, e);
        }
    }

    private List<String> buildCommand(List<String> arguments) {
        var command = new ArrayList<>(List.of(
                "docker",
                "compose",
                "--project-name=" + name,
                "--env-file=/dev/null",
                "--file=docker-compose.yml",
                "--file=loadtest/compose.lab.yml",
                "--profile=*"));
        command.addAll(arguments);
        return command;
    }
}
