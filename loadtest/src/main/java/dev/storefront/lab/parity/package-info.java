/** Checks that targets behave identically: fixed cases with expected responses, then random requests. */
package dev.storefront.lab.parity;
