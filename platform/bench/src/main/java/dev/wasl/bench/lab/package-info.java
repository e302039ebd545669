/** The processes, databases and simulated gateways that scenarios are made of. */
@NullMarked
package dev.wasl.bench.lab;

import org.jspecify.annotations.NullMarked;
