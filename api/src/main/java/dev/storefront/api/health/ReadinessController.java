package dev.storefront.api.health;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.web.AdmissionControl;
import dev.storefront.api.web.ErrorMapper;
import dev.storefront.api.web.FastPath;
import dev.storefront.cache.CatalogVersionTracker;
import dev.storefront.store.Database;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Readiness: the instance is warm, is not stopping, and can reach Postgres. */
@RestController
class ReadinessController {
    private static final Mono<ResponseEntity<byte[]>> READY = Mono.just(ResponseEntity.ok(HealthController.OK_JSON));

    private final ApplicationAvailability availability;
    private final AdmissionControl admission;
    private final CatalogVersionTracker versionTracker;
    private final Database database;

    ReadinessController(
            ApplicationAvailability availability,
            AdmissionControl admission,
            CatalogVersionTracker versionTracker,
            Database database) {
        this.availability = availability;
        this.admission = admission;
        this.versionTracker = versionTracker;
        this.database = database;
    }

    @FastPath
    @GetMapping(path = "/ready", produces = MediaType.APPLICATION_JSON_VALUE)
    Mono<ResponseEntity<byte[]>> getReadiness() {
        if (admission.isDraining()) {
            return reportNotReady("This instance is stopping");
        }
        if (availability.getReadinessState() != ReadinessState.ACCEPTING_TRAFFIC) {
            return reportNotReady("This instance is warming up");
        }
        // The change feed polls Postgres several times a second, so a ping is needed only while that fails.
        return versionTracker.isCurrent()
                ? READY
                : database.ping().then(READY).onErrorResume(_ -> reportNotReady("The database is unavailable"));
    }

    private static Mono<ResponseEntity<byte[]>> reportNotReady(String reason) {
        return Mono.just(ErrorMapper.toUnloggedResponse(new DomainException(ErrorCode.UNAVAILABLE, reason)));
    }
}
