/** What all file handling shares: errors for the user, and facts about files. */
@NullMarked
package dev.rollscope.session.io;

import org.jspecify.annotations.NullMarked;
