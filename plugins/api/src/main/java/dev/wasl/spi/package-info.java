/**
 * What a gateway plugin is built on. Start at {@link dev.wasl.spi.Provider}.
 *
 * <p>A plugin verifies and translates. It keeps no state and has no database; the host locks, checks amounts, stores
 * and retries. It is trusted code: it runs in the host's process and sees its accounts' secrets.
 */
@NullMarked
package dev.wasl.spi;

import org.jspecify.annotations.NullMarked;
