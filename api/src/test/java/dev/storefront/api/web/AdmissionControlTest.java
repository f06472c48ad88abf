package dev.storefront.api.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storefront.api.settings.Settings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdmissionControlTest {
    private final AdmissionControl admission =
            new AdmissionControl(Settings.bindProperties(Map.of(), WebProperties.class), new SimpleMeterRegistry());

    @Test
    void countsLargeBodyUntilItsPermitIsReleased() {
        AdmissionControl.Permit holder = admission.acquirePermit("/admin/products");
        holder.reserveBodyBytes(32 << 20);
        AdmissionControl.Permit rejected = admission.acquirePermit("/cart/checkout");

        assertThatThrownBy(() -> rejected.reserveBodyBytes(4097)).hasMessageContaining("large request bodies");
        assertThatNoException()
                .isThrownBy(() -> admission.acquirePermit("/orders").reserveBodyBytes(4096));

        holder.release();
        rejected.release();
        assertThatNoException()
                .isThrownBy(() -> admission.acquirePermit("/orders").reserveBodyBytes(1 << 20));
    }

    @Test
    void admitsWaitingBodyWhenMemoryIsReleased() {
        AdmissionControl.Permit holder = admission.acquirePermit("/admin/products");
        holder.reserveBodyBytes(32 << 20);

        var admitted =
                admission.acquirePermit("/orders").awaitBodyBytes(1 << 20).toFuture();

        assertThat(admitted).isNotDone();
        holder.release();
        assertThatNoException().isThrownBy(admitted::join);
    }

    @Test
    void rejectsWaitingBodyIfNoMemoryIsReleased() {
        admission.acquirePermit("/admin/products").reserveBodyBytes(32 << 20);

        assertThatThrownBy(() -> admission
                        .acquirePermit("/orders")
                        .awaitBodyBytes(1 << 20)
                        .block())
                .hasMessageContaining("large request bodies");
    }
}
