/** The servers that a target depends on: a migrated Postgres, Redis and the mock upstream. */
package dev.storefront.lab.stack;
