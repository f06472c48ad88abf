package dev.storefront.api.order;

import static dev.storefront.api.order.OrderApiFixture.getOrderId;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClampedStockTest extends SingleProductShopFixture {
    /** Two orders have taken 2 and 3 units from a stock of 2, so it is -3 before the edit. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # JSON patch or CSV                 | stock after the first cancellation | after the second
            {"backorder":false}                 | 0  | 2
            {"stock":0}                         | 0  | 2
            {"stock":10}                        | 12 | 15
            sku,backorder;MUG,false             | 0  | 2
            sku,stock,backorder;MUG,-3,false    | 0  | 2
            sku,stock;MUG,10                    | 12 | 15
            """)
    void restocksOnlyUnitsThatExist(String edit, String expectedAfterFirst, String expectedAfterSecond) {
        shop.executeSql("delete from orders; delete from stock; insert into stock values (1, 2, true)");
        String firstOrderId = getOrderId(placeOrder(api, "ada", 2));
        String secondOrderId = getOrderId(placeOrder(api, "ada", 3));

        var response = edit.startsWith("{")
                ? api.sendAsAdmin("PATCH", "/admin/products/1", edit)
                : api.sendAsAdmin("POST", "/admin/catalog/import?stock=overwrite", edit.replace(';', '\n'));

        assertThat(response.status()).as(response.body()).isEqualTo(200);
        assertThat(cancelAndGetStock(firstOrderId)).isEqualTo(expectedAfterFirst);
        assertThat(cancelAndGetStock(secondOrderId)).isEqualTo(expectedAfterSecond);
    }

    private static String cancelAndGetStock(String orderId) {
        assertThat(api.post("/orders/" + orderId + "/cancel", "").status()).isEqualTo(200);
        return shop.executeSql("select available from stock");
    }
}
