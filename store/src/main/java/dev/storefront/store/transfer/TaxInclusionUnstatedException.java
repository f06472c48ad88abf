package dev.storefront.store.transfer;

/** The first products of a shop are in a Shopify or WooCommerce export, and {@code PRICES_INCLUDE_TAX} is not stated. */
public final class TaxInclusionUnstatedException extends RuntimeException {
    TaxInclusionUnstatedException() {
        super("Nothing was imported: a Shopify or WooCommerce export does not specify whether its prices include tax");
    }

    /** Returns the complete error message. {@code command} states {@code PRICES_INCLUDE_TAX=true}, and is last. */
    public String describeRemedy(String instruction, String command) {
        return getMessage() + ". State PRICES_INCLUDE_TAX once: true if customers pay the listed price, as is usual in"
                + " the UK and EU, or false if tax is added at checkout. For true, " + instruction + ": " + command;
    }
}
