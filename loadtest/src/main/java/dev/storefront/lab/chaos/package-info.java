/**
 * {@code make chaos}: injects faults one at a time under load, and validates every response against committed data.
 *
 * <p>{@code ChaosTestEnvironment} is the system under test, {@code BackgroundLoad} sends requests to it, and a {@code
 * FaultExperiment} applies one {@code Fault}. The tests run the same experiments with relaxed {@code ExperimentLimits}.
 */
package dev.storefront.lab.chaos;
