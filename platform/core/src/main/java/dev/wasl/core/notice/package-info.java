/** Notices: whose they are, what becomes of them, and the evidence that they leave. */
@NullMarked
package dev.wasl.core.notice;

import org.jspecify.annotations.NullMarked;
