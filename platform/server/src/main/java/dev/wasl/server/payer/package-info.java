/** The payer's page. It shows what Wasl has committed, and believes nothing that the browser says. */
@NullMarked
package dev.wasl.server.payer;

import org.jspecify.annotations.NullMarked;
