package dev.storefront.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

class DatabaseUrlTest {
    @ParameterizedTest
    @CsvSource({
        "postgres://u:p@db:6432/shop,                   db:6432/shop,      p,       prefer",
        "postgresql://u:a+b%2F%40%25@my_db,             my_db:5432/u,      a+b/@%,  prefer",
        "postgres://u:a#b?c:d@db/shop?sslmode=require,  db:5432/shop,      a#b?c:d, require",
        "postgres://u@[::1]:1/my%20shop?password=p,     ::1:1/my shop,     p,       prefer",
        "postgres:///?host=db&user=u&sslrootcert=system, db:5432/u,        ,        verify-full"
    })
    void parsesUrlAsLibpqDoes(String url, String expectedAddress, String password, String sslMode) {
        DatabaseUrl parsed = DatabaseUrl.parse(url);
        PGSimpleDataSource source = (PGSimpleDataSource) parsed.dataSource();
        assertThat(parsed).hasToString(expectedAddress);
        assertThat(source.getUser()).isEqualTo("u");
        assertThat(source.getPassword()).isEqualTo(password);
        assertThat(source.getSslMode()).isEqualTo(sslMode);
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:postgresql://db/shop?password=secret, form",
        "postgres://u:secret@db:port/shop, port",
        "postgres://u:secret%@db/shop, %25",
        "postgres://u:sec/secret@db/shop, form",
        "postgres://u:secret@db/shop?sslmode=on, sslmode=on",
        "postgres://u:secret@db/shop?sslmod=require, sslmod",
        "postgres://u:secret@db/shop?sslrootcert=missing.pem, missing.pem"
    })
    void rejectsInvalidUrlWithoutRevealingPassword(String url, String expectedMessagePart) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DatabaseUrl.parse(url))
                .withMessageContaining(expectedMessagePart)
                .withMessageNotContaining("secret");
    }
}
