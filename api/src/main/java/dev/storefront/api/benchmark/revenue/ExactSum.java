package dev.storefront.api.benchmark.revenue;

/** A sum of quantities times prices in millionths. It can pass 64 bits, so integer cents are stored apart from the remainder. */
final class ExactSum {
    /** The largest integer that every JSON parser represents exactly. */
    static final long MAX_CENTS = (1L << 53) - 1;

    private static final long MILLIONTHS_PER_CENT = 10_000;

    private long cents;
    /** Starts at half a cent, so that carrying cents also rounds half up. */
    private long millionths = MILLIONTHS_PER_CENT / 2;

    /** False once the rounded sum is past {@link #MAX_CENTS}. Both arguments are 0 or more. */
    boolean addProduct(long qty, long priceMillionths) {
        long priceCents = priceMillionths / MILLIONTHS_PER_CENT;
        long fraction = priceMillionths % MILLIONTHS_PER_CENT;
        try {
            cents = Math.addExact(cents, Math.multiplyExact(qty, priceCents));
            if (fraction != 0) {
                millionths += qty % MILLIONTHS_PER_CENT * fraction;
                cents = Math.addExact(cents, qty / MILLIONTHS_PER_CENT * fraction + millionths / MILLIONTHS_PER_CENT);
                millionths %= MILLIONTHS_PER_CENT;
            }
        } catch (ArithmeticException overflow) {
            return false;
        }
        return cents <= MAX_CENTS;
    }

    long getRoundedCents() {
        return cents;
    }
}
