/** The one cursor, selection and zoom that every view follows, and the work done for them off the JavaFX thread. */
@NullMarked
package dev.rollscope.ui.state;

import org.jspecify.annotations.NullMarked;
