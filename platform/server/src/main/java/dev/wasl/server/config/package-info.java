/** The configuration file, read into typed records. Every fault names its file and line, and quotes no value. */
@NullMarked
package dev.wasl.server.config;

import org.jspecify.annotations.NullMarked;
