/** Joins the configuration to the plugins, and gives the core its merchants. */
@NullMarked
package dev.wasl.server.deployment;

import org.jspecify.annotations.NullMarked;
