/** Answers repeats from Redis, where one is configured. */
@NullMarked
package dev.wasl.server.redis;

import org.jspecify.annotations.NullMarked;
