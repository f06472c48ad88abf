package dev.storefront.api.catalog;

import dev.storefront.store.transfer.ImportDiagnostics;
import dev.storefront.store.transfer.ImportPlan;

/** If {@code errors} is not empty, nothing was imported and {@code plan} is empty. */
public record ImportResult(ImportPlan plan, ImportDiagnostics warnings, ImportDiagnostics errors) {}
