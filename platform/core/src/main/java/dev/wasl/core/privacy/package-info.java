/** Erases what lies outside history: customers' details, and the raw bodies of notices. */
@NullMarked
package dev.wasl.core.privacy;

import org.jspecify.annotations.NullMarked;
