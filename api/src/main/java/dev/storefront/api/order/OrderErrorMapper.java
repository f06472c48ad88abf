package dev.storefront.api.order;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.text.TextValidator;
import dev.storefront.store.order.OrderResult;
import dev.storefront.store.order.OrderStatus;
import java.util.UUID;

/** Converts the repository's unsuccessful results to domain exceptions. */
final class OrderErrorMapper {
    private OrderErrorMapper() {}

    static UUID getOrderIdOrThrow(OrderResult result) {
        return switch (result) {
            case OrderResult.Completed(UUID id) -> id;
            case OrderResult.Replayed(UUID id) -> id;
            case OrderResult.KeyReused _ ->
                throw new DomainException(
                        ErrorCode.IDEMPOTENCY_KEY_REUSED,
                        "This Idempotency-Key was used for a different order; send a new key for each order");
            case OrderResult.InProgress _ ->
                throw new DomainException(
                        ErrorCode.REQUEST_IN_PROGRESS,
                        "A request with this Idempotency-Key is in progress; retry later");
            case OrderResult.PricesChanged _ ->
                throw new DomainException(
                        ErrorCode.PRICE_CHANGED, "The cart's prices changed during every attempt; request a new quote");
            case OrderResult.OutOfStock(var sku, var requested, var available) ->
                throw new DomainException(
                        ErrorCode.OUT_OF_STOCK,
                        "Insufficient stock for sku " + TextValidator.quote(sku) + ": requested " + requested
                                + ", available " + available);
            case OrderResult.UnpaidLimitExceeded(long requested, long maxUnitCount) ->
                throw new DomainException(
                        ErrorCode.UNPAID_LIMIT,
                        "With this order's " + requested
                                + " units, the unpaid orders of this email or client address would exceed the limit of "
                                + maxUnitCount + " units; order fewer, or pay for or cancel an earlier order");
            case OrderResult.NotFound(UUID id) -> throw new OrderNotFoundException(id.toString());
            case OrderResult.InvalidTransition(UUID _, OrderStatus status) ->
                throw new DomainException(
                        ErrorCode.INVALID_STATE,
                        "The order's status is '" + status.getWireName() + "', which does not allow this transition");
        };
    }
}
