package dev.storefront.mock;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.roaringbitmap.FastAggregation;
import org.roaringbitmap.RoaringBitmap;

/**
 * An inverted index of one catalog version. Products must be added in descending popularity, so the lowest ranks of an
 * intersection are the best hits and a search does not sort. It is read-only once published.
 */
final class SearchIndex {
    private static final int MAX_HIT_COUNT = 20;
    private static final int HEADER_BYTES = 2 * Long.BYTES;
    /** Postgres text cannot contain this character. */
    private static final String SEPARATOR = "\0";

    record Hit(long id, String sku, String title, String snippet, String category, long priceCents, double score) {}

    record Results(String query, int total, List<Hit> hits) {}

    private final long version;
    /** One array per product, which is less than half the size of an object with three strings. */
    private final List<byte[]> products = new ArrayList<>();

    private final Map<String, RoaringBitmap> ranksByTerm = new HashMap<>();

    SearchIndex(long version) {
        this.version = version;
    }

    long getVersion() {
        return version;
    }

    void addProduct(long id, String sku, String name, String category, long priceCents, boolean featured) {
        for (String term : tokenize(name + " " + category + (featured ? " featured" : ""))) {
            ranksByTerm.computeIfAbsent(term, _ -> new RoaringBitmap()).add(products.size());
        }
        byte[] text = String.join(SEPARATOR, sku, name, category).getBytes(UTF_8);
        products.add(ByteBuffer.allocate(HEADER_BYTES + text.length)
                .putLong(id)
                .putLong(priceCents)
                .put(text)
                .array());
    }

    Results search(String query) {
        RoaringBitmap matches = FastAggregation.and(tokenize(query).stream()
                .map(term -> ranksByTerm.getOrDefault(term, new RoaringBitmap()))
                .iterator());
        List<Hit> hits = new ArrayList<>();
        for (int rank : matches.limit(MAX_HIT_COUNT).toArray()) {
            hits.add(decodeHit(products.get(rank), (95 - hits.size()) / 100.0));
        }
        return new Results(query, matches.getCardinality(), hits);
    }

    private static Hit decodeHit(byte[] product, double score) {
        ByteBuffer header = ByteBuffer.wrap(product);
        String[] text = new String(product, HEADER_BYTES, product.length - HEADER_BYTES, UTF_8).split(SEPARATOR, -1);
        String snippet = text[1] + " in " + text[2];
        return new Hit(header.getLong(), text[0], text[1], snippet, text[2], header.getLong(), score);
    }

    private static List<String> tokenize(String text) {
        List<String> terms = new ArrayList<>();
        int start = 0;
        for (int index = 0; index <= text.length(); ) {
            int character = index < text.length() ? text.codePointAt(index) : ' ';
            int next = index + Character.charCount(character);
            if (!Character.isLetterOrDigit(character)) {
                if (start < index) {
                    terms.add(text.substring(start, index).toLowerCase(Locale.ROOT));
                }
                start = next;
            }
            index = next;
        }
        return terms;
    }
}
