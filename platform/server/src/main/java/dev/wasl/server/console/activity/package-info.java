@NullMarked
package dev.wasl.server.console.activity;

import org.jspecify.annotations.NullMarked;
