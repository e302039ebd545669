/** What Wasl cannot settle by itself, and how a person is told. */
@NullMarked
package dev.wasl.core.cases;

import org.jspecify.annotations.NullMarked;
