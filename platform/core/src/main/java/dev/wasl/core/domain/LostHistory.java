package dev.wasl.core.domain;

/**
 * What has been done to find out what a restore lost.
 *
 * @param gatewayAsked whether the gateway has just shown the payment. It is false at one that takes no inquiries
 * @param caseResolved whether a person has resolved the merchant's case about the restore
 */
public record LostHistory(boolean gatewayAsked, boolean caseResolved) {}
