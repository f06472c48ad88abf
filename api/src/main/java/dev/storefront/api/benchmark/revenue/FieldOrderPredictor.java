package dev.storefront.api.benchmark.revenue;

import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.SerializedString;

/**
 * Predicts that each order has its fields in the same sequence as the first. The parser verifies a prediction by
 * comparing bytes, which is cheaper than a symbol table lookup; a misprediction falls back to the lookup.
 */
final class FieldOrderPredictor {
    enum Field {
        QTY,
        UNIT_PRICE,
        OTHER,
        END_OF_ORDER
    }

    private static final int MAX_PREDICTIONS = 16;
    private static final int MAX_NAME_LENGTH = 64;

    private final SerializedString[] names = new SerializedString[MAX_PREDICTIONS];
    private final Field[] fields = new Field[MAX_PREDICTIONS];
    private int predictionCount;
    private boolean recording = true;

    /** Moves to the next field's name, or to the end of the order. */
    Field readNextField(JsonParser parser, int position) {
        if (position >= predictionCount) {
            parser.nextToken();
        } else if (parser.nextName(names[position])) {
            return fields[position];
        }
        if (parser.currentToken() == JsonToken.END_OBJECT) {
            recording = false;
            return Field.END_OF_ORDER;
        }
        String name = parser.currentName();
        Field field = switch (name) {
            case "qty" -> Field.QTY;
            case "unit_price" -> Field.UNIT_PRICE;
            default -> Field.OTHER;
        };
        if (recording && position == predictionCount && predictionCount < MAX_PREDICTIONS && isShortAscii(name)) {
            names[predictionCount] = new SerializedString(name);
            fields[predictionCount++] = field;
        }
        return field;
    }

    private static boolean isShortAscii(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) > '~') {
                return false;
            }
        }
        return name.length() <= MAX_NAME_LENGTH;
    }
}
