@NullMarked
package dev.wasl.core.domain;

import org.jspecify.annotations.NullMarked;
