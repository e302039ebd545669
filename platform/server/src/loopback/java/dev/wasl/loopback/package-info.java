/** Stand-ins for the network. The server's tests and the benchmarks each compile this folder; it is not shipped. */
@NullMarked
package dev.wasl.loopback;

import org.jspecify.annotations.NullMarked;
