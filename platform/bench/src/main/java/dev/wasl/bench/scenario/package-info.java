/** What is measured, and against which target. */
@NullMarked
package dev.wasl.bench.scenario;

import org.jspecify.annotations.NullMarked;
