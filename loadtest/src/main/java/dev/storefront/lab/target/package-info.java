/** The APIs under test, each described by one file in loadtest/targets. */
package dev.storefront.lab.target;
