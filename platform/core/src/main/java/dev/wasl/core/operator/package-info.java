/** What all hosts must share about the people who use the console. */
@NullMarked
package dev.wasl.core.operator;

import org.jspecify.annotations.NullMarked;
