/** Renders stored runs as report.html, report.md and results.csv, and compares two result directories. */
package dev.storefront.lab.report;
