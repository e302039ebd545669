@NullMarked
package dev.wasl.core.jobs;

import org.jspecify.annotations.NullMarked;
