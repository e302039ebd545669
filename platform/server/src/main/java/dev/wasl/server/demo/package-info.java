/** {@code wasl demo}: a throwaway Wasl with simulated gateways, and a shop that uses it as any merchant's app would. */
@NullMarked
package dev.wasl.server.demo;

import org.jspecify.annotations.NullMarked;
