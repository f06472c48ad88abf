package dev.storefront.api.order;

import dev.storefront.api.settings.Settings;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.boot.convert.DurationStyle;

/** How long an unpaid order reserves stock, and how many units one customer can reserve (0 for no limit). */
@ConfigurationProperties
record OrderProperties(
        @Name("order-hold") @DefaultValue("1h") String reservationTtl,
        @Name("unpaid-unit-limit") @DefaultValue("200") int unpaidUnitLimit) {
    OrderProperties {
        // Not bound as a Duration, because Spring reads a number with no unit as milliseconds.
        Settings.requireMatch(
                "ORDER_HOLD", reservationTtl, "[1-9][0-9]{0,5}[smhd]", "a duration such as 90s, 30m, 24h or 7d");
        Settings.requireRange("UNPAID_UNIT_LIMIT", unpaidUnitLimit, 0, 1_000_000_000);
    }

    Duration parseReservationTtl() {
        return DurationStyle.SIMPLE.parse(reservationTtl);
    }
}
