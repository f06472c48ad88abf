/** {@code make run}, {@code backup} and {@code restore}: the storefront as local processes, with its data in DATA_DIR. */
package dev.storefront.launcher.cli;
