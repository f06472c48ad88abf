package dev.storefront.lab.chaos;

import dev.storefront.lab.target.RunningTarget;
import dev.storefront.lab.target.Target;
import dev.storefront.launcher.ChildProcess;
import dev.storefront.launcher.LauncherException;
import dev.storefront.launcher.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One service process, observed only through HTTP, its log and the operating system. */
final class ServiceInstance implements AutoCloseable {
    private final Target target;
    private final Map<String, String> settings;
    private final Path logFile;
    private volatile RunningTarget running;
    private int linesRead;

    ServiceInstance(String target, Map<String, String> settings, Path logFile) {
        this.target = Target.findByName(target);
        this.settings = settings;
        this.logFile = logFile;
        running = this.target.start(settings, logFile);
    }

    /** Starts a new process on a new port. */
    void restart() {
        running.close();
        running = target.start(settings, logFile);
    }

    String getUrl() {
        return running.getUrl();
    }

    int getPort() {
        return running.port();
    }

    ChildProcess getProcess() {
        return running.process();
    }

    /** Returns the lines logged since the previous call. */
    List<String> readNewLogLines() {
        try {
            List<String> lines = Files.readAllLines(logFile);
            List<String> newLines = lines.subList(linesRead, lines.size());
            linesRead = lines.size();
            return newLines;
        } catch (IOException e) {
            throw new LauncherException("cannot read " + logFile, e);
        }
    }

    long readResidentMib() {
        return readProcessMetric("awk '/^VmRSS/ { print $2 }' /proc/$1/status", "ps -o rss= -p $1") / 1024;
    }

    long countOpenFiles() {
        return readProcessMetric("ls /proc/$1/fd | wc -l", "lsof -p $1 | wc -l");
    }

    private long readProcessMetric(String linuxScript, String fallbackScript) {
        String script = Files.isDirectory(Path.of("/proc/self")) ? linuxScript : fallbackScript;
        String pid = Long.toString(getProcess().getPid());
        return Long.parseLong(
                ProcessSpec.of("measuring", "sh", "-c", script, "sh", pid).readOutput());
    }

    @Override
    public void close() {
        running.close();
    }
}
