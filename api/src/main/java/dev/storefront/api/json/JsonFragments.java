package dev.storefront.api.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Joins values that Jackson has already written, so that cached JSON is copied and never parsed again. */
public final class JsonFragments {
    /** An object with fixed keys. */
    public static final class ObjectTemplate {
        private final byte[][] keyPrefixes;

        public ObjectTemplate(String... keys) {
            keyPrefixes = new byte[keys.length][];
            Arrays.setAll(keyPrefixes, i -> ((i == 0 ? "{\"" : ",\"") + keys[i] + "\":").getBytes(UTF_8));
        }

        public byte[] fillValues(byte[]... values) {
            int size = 1;
            for (int i = 0; i < keyPrefixes.length; i++) {
                size += keyPrefixes[i].length + values[i].length;
            }
            ByteBuffer object = ByteBuffer.allocate(size);
            for (int i = 0; i < keyPrefixes.length; i++) {
                object.put(keyPrefixes[i]).put(values[i]);
            }
            return object.put((byte) '}').array();
        }
    }

    private JsonFragments() {}

    public static byte[] joinArray(List<byte[]> values) {
        int size = 1 + Math.max(1, values.size());
        for (byte[] value : values) {
            size += value.length;
        }
        ByteBuffer array = ByteBuffer.allocate(size).put((byte) '[');
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) {
                array.put((byte) ',');
            }
            array.put(values.get(i));
        }
        return array.put((byte) ']').array();
    }
}
