/** Simulated gateways: a plugin's simulator with a till, a courier for its notices, and faults to switch on. */
@NullMarked
package dev.wasl.server.simulation;

import org.jspecify.annotations.NullMarked;
