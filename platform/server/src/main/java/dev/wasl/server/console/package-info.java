/** The pages of support staff and accountants. Each sub-package is one feature, with its templates in {@code jte/console}. */
@NullMarked
package dev.wasl.server.console;

import org.jspecify.annotations.NullMarked;
