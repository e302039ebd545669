@NullMarked
package dev.wasl.server.console.login;

import org.jspecify.annotations.NullMarked;
