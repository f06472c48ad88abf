package dev.storefront.api.catalog;

import static dev.storefront.api.catalog.CatalogApiFixture.getDiagnostics;
import static dev.storefront.api.catalog.CatalogApiFixture.queryCatalog;
import static dev.storefront.api.catalog.CatalogApiFixture.uploadCatalog;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.api.TestResponse;
import java.net.URLEncoder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderMappingTest {
    @BeforeEach
    void resetCatalog() {
        CatalogApiFixture.resetCatalog();
    }

    private static final String SUPPLIER_FILE = "Spring list\nItem No;Label;Retail, GBP;Price\nA;Mug;12,50;6";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Typ,Artikelnummer,Name,Veröffentlicht,Bestand,Angebotspreis,Regulärer Preis,Übergeordnetes Produkt,Attribut 2 Wert(e)",
                "Tipo,SKU,Nombre,Publicado,Inventario,Precio rebajado,Precio normal,Superior,Valor(es) del atributo 2",
                " \uFEFF\"Type\",UGS,Nom,Publie\u0301,Stock,Tarif\u00A0promo,Tarif\u00A0régulier,Parent,Valeur(s) de l'attribut 2\u00A0",
                "Tipo,COD,Nome,Pubblicato,Magazzino,Prezzo in offerta,Prezzo di listino,Genitore,Valore dell'attributo 2",
                "タイプ,SKU,名前,公開済み,在庫,セール価格,標準価格,親,属性 2 の値",
                "Type,Artikelnummer,Naam,Gepubliceerd,Voorraad,Actieprijs,Reguliere prijs,Hoofd,Waarde eigenschap 2",
                "\n\uFEFF\"Typ\",SKU,Nazwa,Opublikowano,Stan magazynowy,Cena promocyjna,Cena,Element nadrzędny,Wartości atrybutu 2",
                "Tipo,SKU,Nome,Publicado,Estoque,Preço promocional,Preço,Ascendente,Valores do atributo 2",
                "Тип,Артикул,Имя,Опубликован,Запасы,Акционная цена,Базовая цена,Родительский,Значения атрибутов 2",
                "类型,SKU,名称,已发布,库存,促销价格,常规售价,父级,属性 2 值"
            })
    void readsTranslatedWooCommerceHeaders(String header) {
        TestResponse response =
                uploadCatalog(header + "\nvariable,BOL,Bol,0,,,,,Bleu\nvariation,BOL-B,Bol,1,6,\"9,90\",12,BOL,Bleu");

        assertThat(getDiagnostics(response, "warnings")).isEmpty();
        assertThat(queryCatalog("sku, name, published, available, sale_price_cents, price_cents"))
                .isEqualTo("BOL-B|Bol - Bleu|f|6|990|1200\n");
    }

    @Test
    void resolvesParentByTranslatedIdColumn() {
        TestResponse response = uploadCatalog("""
                Identyfikator,Typ,SKU,Nazwa,Magazyn,Cena,Element nadrzędny,Wartości atrybutu 1
                7,variable,,Miska,,,,Szara
                8,variation,MIS-S,Miska,6,12,id:7,Szara""");

        assertThat(getDiagnostics(response, "warnings")).isEmpty();
        assertThat(queryCatalog("sku, handle, available")).isEqualTo("MIS-S|product-7|6\n");
    }

    @Test
    void mappingTakesPrecedenceOverRecognizedHeader() {
        TestResponse response = uploadWithMapping(SUPPLIER_FILE, "sku=item no,price=Retail, GBP, name=Label");

        assertThat(getDiagnostics(response, "warnings")).containsExactly("2|Price|This column is not imported");
        assertThat(queryCatalog("sku, name, price_cents")).isEqualTo("A|Mug|1250\n");
    }

    @Test
    void emptyHeaderIgnoresColumn() {
        uploadWithMapping("TITLE,PRICE,IMAGE1,SKU\nSilver ring,20,/r.jpg,\"R-S,R-M\"", "sku=,image_url=IMAGE1");

        assertThat(queryCatalog("sku, image_url")).isEqualTo("silver-ring|/r.jpg\n");
    }

    @ParameterizedTest
    @CsvSource({
        "'',No header row was found",
        "sku=Code,The mapped header \"Code\"",
        "sku=Item No,The file has no name column"
    })
    void errorListsHeadersAndExplainsMapping(String mapping, String expectedCause) {
        assertThat(getDiagnostics(uploadWithMapping(SUPPLIER_FILE, mapping), "errors")
                        .getFirst())
                .startsWith("2||" + expectedCause)
                .contains("\"Item No\", \"Label\", \"Retail, GBP\", \"Price\"", "--columns", "CATALOG_COLUMNS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sku", "cost=Price", "name=Label,title=Price", "sku=Label,name=Label"})
    void rejectsInvalidMapping(String mapping) {
        assertThat(uploadWithMapping(SUPPLIER_FILE, mapping).getStatusAndCode()).isEqualTo("400 bad_query");
    }

    private static TestResponse uploadWithMapping(String file, String mapping) {
        return uploadCatalog(file.getBytes(UTF_8), "columns=" + URLEncoder.encode(mapping, UTF_8));
    }
}
