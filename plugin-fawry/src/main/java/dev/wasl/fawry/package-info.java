/** FawryPay: reference codes that are paid at a kiosk, and a hosted checkout. Egyptian pounds only. */
@NullMarked
package dev.wasl.fawry;

import org.jspecify.annotations.NullMarked;
