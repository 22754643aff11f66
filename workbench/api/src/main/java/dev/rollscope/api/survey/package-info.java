/** Going through a folder of any size, a match at a time. */
@NullMarked
package dev.rollscope.api.survey;

import org.jspecify.annotations.NullMarked;
