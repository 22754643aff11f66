/** What commands and views are given: the service that opens and analyses logs. It knows no JavaFX. */
@NullMarked
package dev.rollscope.api;

import org.jspecify.annotations.NullMarked;
