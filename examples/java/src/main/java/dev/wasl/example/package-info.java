/** A small shop that takes payments through Wasl. */
@NullMarked
package dev.wasl.example;

import org.jspecify.annotations.NullMarked;
