@NullMarked
package dev.wasl.server.console.web;

import org.jspecify.annotations.NullMarked;
