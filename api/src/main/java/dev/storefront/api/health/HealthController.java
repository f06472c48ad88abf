package dev.storefront.api.health;

import dev.storefront.api.json.Json;
import dev.storefront.api.web.FastPath;
import java.util.Map;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Liveness: the process responds. */
@RestController
public class HealthController {
    static final byte[] OK_JSON = Json.write(Map.of("status", "ok"));
    private static final Mono<byte[]> OK = Mono.just(OK_JSON);

    @FastPath
    @GetMapping(path = "/health", produces = MediaType.APPLICATION_JSON_VALUE)
    Mono<byte[]> getHealth() {
        return OK;
    }
}
